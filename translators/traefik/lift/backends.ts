// The `services` of a route, and the TraefikServices that they lead through.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/crd/kubernetes_http.go

import { append, asObject, canonicalJson, orNothing, unique } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import {
  type Backend,
  describeEndpoint,
  type Endpoint,
  type Extra,
  type Guard,
  overlaid,
  type Traits,
  traitNames,
  written,
} from '../../../src/kit/ir.ts';
import { Field, fieldsAt, type Manifest, subdomain } from '../../../src/kit/manifests.ts';
import { unreadGuard } from '../../shared/gateway/policies.ts';
import { noService, vocabulary } from '../api.ts';
import { keptFields, ownService, serviceFields } from '../extras.ts';
import { traefikFindings } from '../findings.ts';
import { refused, type Step } from '../middlewares/step.ts';
import { defaultTraits, portKey, serviceEntry, tlsKey } from '../services.ts';
import { type Reference, readOwnReference, type Scope, unseenGuard } from './objects.ts';
import { readReach } from './transports.ts';

export interface Pool {
  readonly backends: readonly Backend[];
  /** What cannot be modelled of them, and why Traefik drops the router. */
  readonly steps: readonly Step[];
}

const failing = (step: Step): Pool => ({ backends: [], steps: [step] });

/** A service that is not modelled, such as the dashboard. Traefik can be given its name, and its guard closes the rule elsewhere. */
function unmodelled({ origin, name, namespace }: Reference): Pool {
  const note = {
    cause:
      'It is no Kubernetes Service, but one that only Traefik has, or a TraefikService that is not in the input or not modelled.',
    remedy: 'Add the TraefikService to the input, send the rule to a Service, or leave the route on Traefik.',
  };
  const guard: Guard = {
    kind: 'opaque',
    origin,
    vocabulary,
    name: `TraefikService ${name}`,
    value: { service: name },
    note,
  };
  const extras = ownService.of(true, origin);
  return {
    backends: [{ namespace, name, port: 80, origin, weight: 1, traits: {}, extras }],
    steps: [{ guards: [guard] }],
  };
}

/** Why Traefik finds no servers for a Service. */
export function endpointProblem(
  { broken, service }: Endpoint,
  provider: string,
  { installation }: Scope,
): string | undefined {
  if (broken) return `Its Service cannot be used: ${broken}.`;
  const isRefused =
    service?.externalName !== undefined && installation.permits(`${provider}.allowexternalnameservices`) === false;
  return isRefused ? 'Its Service is an ExternalName, and allowExternalNameServices is off.' : undefined;
}

function readEndpoint(entry: Field, { name, namespace }: Reference, { context }: Scope): Endpoint {
  const port = entry.get('port').nameOrNumber();
  if (!port || !subdomain.test(name))
    return { namespace, name, broken: port ? 'its name is not valid' : 'no port is named' };
  return context.cluster.endpoint({ namespace, name }, typeof port === 'number' ? { port } : { portName: port });
}

/** Without passHostHeader the backend gets its own address as Host. */
export function withoutHostHeader({ service }: Endpoint, origin: Field): Step {
  if (service?.externalName) return { host: service.externalName };
  return { guards: [{ kind: 'opaque', origin, vocabulary, name: 'passHostHeader: false', value: false }] };
}

function readKubernetesService(entry: Field, reference: Reference, scope: Scope): Pool {
  const endpoint = readEndpoint(entry, reference, scope);
  const isTcp = entry.manifest.kind === 'IngressRouteTCP';
  const named = entry.get('serversTransport');
  const own =
    !isTcp && named.string()
      ? { ...reference, origin: named, name: named.string() ?? '', from: reference.namespace }
      : undefined;
  const { guards, problem, ...reach } = readReach(
    endpoint,
    entry,
    isTcp ? 'http' : entry.get('scheme').string(),
    own,
    scope,
  );
  const stated = serviceEntry.read(entry, undefined);
  const kept = [
    'nativeLB',
    'nodePortLB',
    'healthCheck',
    'passiveHealthCheck',
    'responseForwarding',
    'proxyProtocol',
    'terminationDelay',
  ];
  const extras = [...reach.extras, ...stated.extras, ...keptFields(serviceFields, entry, kept)];
  const { namespace, from } = reference;
  const cause =
    (from &&
      namespace !== from &&
      scope.installation.crossesNamespaces === false &&
      'It names a Service across namespaces, and allowCrossNamespace is off.') ||
    (entry.get('healthCheck').present &&
      endpoint.service?.object &&
      !endpoint.service.externalName &&
      'Only an ExternalName Service may have a healthCheck.') ||
    (endpointProblem(endpoint, 'kubernetescrd', scope) ?? problem);
  const passesHost = entry.get('passHostHeader').boolean() ?? true;
  const unread = [entry.get('tls'), ...(isTcp ? [named] : [])]
    .filter((field) => field.raw())
    .map((field) => unreadGuard(field, vocabulary));
  const traits = isTcp ? { affinity: defaultTraits.affinity } : overlaid(reach.traits, stated.traits);
  return {
    backends: [{ ...endpoint, ...reach, origin: entry, weight: 1, traits, extras }],
    steps: [
      { guards: [...guards, ...unread], ...(cause ? refused(entry, cause) : {}) },
      ...(passesHost ? [] : [withoutHostHeader(endpoint, entry.get('passHostHeader'))]),
    ],
  };
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

/** Each pool's backends share its weight. */
export function weighted(shares: readonly (readonly [Pool, number])[]): Pool {
  const totalOf = ({ backends }: Pool) => backends.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const scale = shares.reduce(
    (held, [pool]) => Math.min((held * totalOf(pool)) / divisor(held, totalOf(pool)), 1e6),
    1,
  );
  const backends = shares.flatMap(([pool, share]) =>
    pool.backends.map((backend) => ({
      ...backend,
      weight: Math.ceil((backend.weight * share * scale) / totalOf(pool)),
    })),
  );
  // What changes the requests of one backend among several cannot be said for the rule.
  const forAll = (step: Step, { backends: [own] }: Pool): Step => {
    const isPartial =
      shares.length > 1 && (step.route || step.host || step.requestHeaders?.length || step.responseHeaders?.length);
    if (!isPartial || !own) return step;
    return {
      guards: [
        {
          kind: 'opaque',
          origin: own.origin,
          vocabulary: 'unreadable',
          name: 'middleware on one backend',
          value: null,
        },
      ],
    };
  };
  return { backends, steps: shares.flatMap(([pool]) => pool.steps.map((step) => forAll(step, pool))) };
}

/** Traefik keeps one entry of TraefikServices and splits for each Service port. Each is read as it is written. */
export function reportSharedEntries({ sharedEntries, context }: Scope): void {
  const settingsOf = ({ namespace, name, tls, protocol, traits, extras }: Backend) =>
    canonicalJson([
      // `shop/prod-web` and `shop-prod/web` have one key.
      [namespace, name],
      tlsKey(tls),
      protocol ?? '',
      Object.fromEntries(traitNames.map((name) => [name, traits[name]?.value])),
      extras.map(({ value }) => value),
    ]);
  for (const same of sharedEntries.values())
    for (const backend of unique(same.map(settingsOf)).length > 1 ? same : [])
      context.report(traefikFindings['service-settings-shared'], backend.origin, { detail: describeEndpoint(backend) });
}

const most = { depth: 8, entries: 200 };

export class Backends {
  private entries = 0;
  private readonly open: Manifest[] = [];

  constructor(private readonly scope: Scope) {}

  ofList(list: Field): Pool {
    const entries = list.items();
    const isAlone = entries.length === 1 && list.parent?.key !== 'weighted';
    const shares = entries.map((entry) => [this.ofEntry(entry, isAlone), entry.get('weight').integer() ?? 1] as const);
    // A route's only service is used as it is, whatever its weight.
    return isAlone && shares[0] ? shares[0][0] : weighted(shares);
  }

  ofTraefikService(reference: Reference): Pool {
    const { origin, name } = reference;
    const { objects, installation, context } = this.scope;
    if (name === noService) return { backends: [], steps: [] };
    const found = objects.find('TraefikService', reference, installation);
    if ('problem' in found) return failing(refused(origin, found.problem));
    if ('unseen' in found) return unmodelled(reference);
    if (this.open.includes(found.manifest)) return failing(refused(origin, 'Its TraefikService holds itself.'));
    const { weighted: split, mirroring: mirrored } = asObject(fieldsAt(Field.root(found.manifest), 'spec')[0]?.shown);
    if (!(split ?? mirrored) || this.open.length >= most.depth || this.entries > most.entries)
      return unmodelled(reference);
    this.open.push(found.manifest);
    const pool = objects.read(found.manifest, (spec) => this.ofSpec(spec));
    this.open.pop();
    if (!pool) context.report(inputFindings['reference-dangling'], origin, { detail: `TraefikService ${name}` });
    return pool ?? failing({ guards: [unseenGuard('TraefikService', reference)] });
  }

  private ofEntry(entry: Field, isAlone = false): Pool {
    const { scope } = this;
    this.entries++;
    const reference = readOwnReference(entry);
    const isOwnKind = entry.get('kind').oneOf(['Service', 'TraefikService']) === 'TraefikService';
    if (isOwnKind) {
      entry.get('port').ignore();
      return this.ofTraefikService(reference);
    }
    const { backends, steps } = readKubernetesService(entry, reference, scope);
    const isNamed = typeof entry.get('port').shown === 'string';
    for (const backend of isAlone || entry.manifest.kind === 'IngressRouteTCP' ? [] : backends)
      append(scope.sharedEntries, portKey(isNamed ? { ...backend, port: undefined } : backend), backend);
    return {
      backends,
      steps: [...steps, ...scope.middlewares.stepsOf(entry.get('middlewares').list(readOwnReference), scope)],
    };
  }

  private ofSpec(spec: Field): Pool {
    const [split, mirrored] = [spec.get('weighted'), spec.get('mirroring')];
    const withTraits = (pool: Pool, traits: Traits, extras: readonly Extra[] = []) => ({
      ...pool,
      backends: pool.backends.map((backend) => ({
        ...backend,
        traits: overlaid(backend.traits, traits),
        extras: [...backend.extras, ...extras],
      })),
    });
    const notCarried = (fields: readonly Field[], cause: string) => {
      for (const field of fields.filter((one) => one.raw() !== undefined))
        this.scope.context.report(inputFindings['field-not-carried'], field, { cause });
    };
    if (split.present) {
      notCarried([split.get('sticky')], 'It keeps a client on one Service of a split.');
      return this.ofList(split.get('services'));
    }

    notCarried([mirrored.get('mirrorBody'), mirrored.get('maxBodySize')], 'It limits what is mirrored.');
    const mirrors = mirrored
      .get('mirrors')
      .list((entry) => ({ pool: this.ofEntry(entry), percent: entry.get('percent').integer(0, 100) ?? 0 }));
    const value = mirrors.flatMap(({ pool, percent }) =>
      percent > 0 ? pool.backends.map((endpoint) => ({ endpoint, percent })) : [],
    );
    const main = withTraits(this.ofEntry(mirrored), { mirrors: written(orNothing(value), mirrored) });
    return {
      ...main,
      steps: [...main.steps, ...mirrors.flatMap(({ pool }) => pool.steps.filter(({ problem }) => problem))],
    };
  }
}
