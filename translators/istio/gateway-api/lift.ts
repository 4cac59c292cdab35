// Gateway API, as Istio serves it.

import { remember } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import { type Balancer, type Guard, type Handler, hasGuard } from '../../../src/kit/ir.ts';
import { Field, fieldsAt, qualifiedName } from '../../../src/kit/manifests.ts';
import { withRules } from '../../../src/kit/matching.ts';
import { readAuthority } from '../../shared/gateway/authorities.ts';
import type { Attachment, InputGateway, InputListener } from '../../shared/gateway/hooks.ts';
import { liftGatewayApi } from '../../shared/gateway/lift/lift.ts';
import { readReferenceName } from '../../shared/gateway/references.ts';
import { headerValues, networking, vocabulary } from '../api.ts';
import { classNamed } from '../classes.ts';
import { clientAuthority } from '../classic/servers.ts';
import type { DestinationRules } from '../destination-rules.ts';
import { Destinations } from '../destinations.ts';
import { isOfMesh, policyKinds } from '../kinds.ts';
import { meshConfigIn } from '../mesh-config.ts';
import { sourceProfile } from '../profile.ts';
import type { Proxies } from '../proxies.ts';
import { frontOf, isPlainInfrastructure, patchOf, podsOf } from './pods.ts';
import { RouteTables } from './route-tables.ts';
import { prefixRewrite, strictness } from './strictness.ts';

const modeOption = 'gateway.istio.io/tls-terminate-mode';

/** Istio asks for a client's certificate by an option too, and in the mode AllowInsecureFallback as in any other. */
function clientCheckOf({ field, gateway, port }: InputListener, context: LiftContext): Guard | undefined {
  const mode = field?.at('tls', 'options', modeOption);
  if (mode?.shown === 'ISTIO_MUTUAL')
    return { kind: 'opaque', origin: mode, vocabulary, name: "a certificate of the mesh's", value: null };
  if (!field || !gateway.object || mode?.shown === 'OPTIONAL_MUTUAL') return undefined;
  const frontend = (path: string) =>
    fieldsAt(Field.root(gateway.object?.manifest ?? field.manifest), `spec.tls.frontend.${path}`);
  const own = frontend('perPort.*').find((entry) => entry.get('port').shown === port);
  const [origin] = own ? fieldsAt(own, 'tls.validation') : frontend('default.validation');
  const authorities = origin?.get('caCertificateRefs').list((reference) => readAuthority(reference, context.cluster));
  if (origin && authorities?.length) return { kind: 'client-certificate', origin, authorities, names: [] };
  const [secret] = field.at('tls', 'certificateRefs').list(readReferenceName);
  if (!secret || !mode?.takeIf('MUTUAL')) return undefined;
  return { kind: 'client-certificate', origin: mode, authorities: [clientAuthority(secret, context)], names: [] };
}

export function liftGateways(context: LiftContext, rules: DestinationRules): [Balancer, Proxies][] {
  const { bundle } = context.cluster;
  const tables = new RouteTables(context);
  const checks = new Map<Field | undefined, Guard | undefined>();
  const served = new Map<string, { proxies: Proxies; destinations: Destinations }>();
  const serving = (gateway: Pick<InputGateway, 'namespace' | 'name'> & Partial<InputGateway>) =>
    remember(served, qualifiedName(gateway), () => {
      const proxies = podsOf(gateway, gateway.className, gateway.object?.manifest, bundle);
      return { proxies, destinations: new Destinations(context, rules, proxies) };
    });
  const finish = (handler: Handler, { listener }: Attachment): Handler => {
    const { action } = handler;
    const { destinations } = serving(listener.gateway);
    const check = checks.get(listener.field);
    const guards = check && !hasGuard(handler.guards, check.kind) ? [...handler.guards, check] : handler.guards;
    if (!('backends' in action)) return { ...handler, guards };
    const tuned = action.backends.map((backend) => ({
      ...backend,
      ...destinations.tuned(backend, action.kind === 'passthrough'),
    }));
    const backends = tuned.map(({ guards: _, ...backend }) => backend);
    return {
      ...handler,
      guards: [...guards, ...tuned.flatMap((backend) => backend.guards)],
      action: { ...action, backends },
    };
  };
  const { balancers } = liftGatewayApi(context, {
    vocabulary,
    policyKinds,
    strictness,
    prefixRewrite,
    isOfMesh,
    headerValue: headerValues.read,
    gateway: (object, className) => ({
      profile: sourceProfile(classNamed(className ?? '', bundle)),
      front: frontOf(object, className, context),
      extras: patchOf(object, bundle),
      hasPlainInfrastructure: isPlainInfrastructure(object, bundle),
      normalisation: meshConfigIn(bundle).normalisation,
    }),
    site(listener) {
      tables.open(listener);
      checks.set(listener.field, clientCheckOf(listener, context));
      return {};
    },
    backend({ group, kind, namespace, name }, port) {
      const isHost = group === networking && kind === 'Hostname';
      return isHost
        ? { ...serving({ namespace, name: '' }).destinations.named(name, namespace, port), extras: [] }
        : undefined;
    },
    scope: ({ field }) => checks.get(field),
    finish,
    collect: tables.collect,
  });
  return balancers.map((balancer) => [
    withRules(balancer, (listener) => tables.rulesOn(balancer, listener)),
    serving(balancer).proxies,
  ]);
}
