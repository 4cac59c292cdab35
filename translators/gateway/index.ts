// Standard Gateway API, with no implementation's policies.
import type { Dialect } from '../../src/dialect/dialect.ts';
import type { EmitContext } from '../../src/dialect/emit-context.ts';
import { findExtra, rulesOf } from '../../src/ir/model.ts';
import { appsOf } from '../shared/gateway/apps.ts';
import { emitGatewayApi, refusedByStandard } from '../shared/gateway/emit.ts';
import { gatewayFindings } from '../shared/gateway/findings.ts';
import type { PlacedGateway } from '../shared/gateway/flavour.ts';
import { liftGatewayApi } from '../shared/gateway/lift.ts';
import { namedClass, onNamedGateway } from '../shared/gateway/named-gateway.ts';
import { type GatewayProfile, gatewayGroup, standardProfile } from '../shared/gateway/profile.ts';
import { gatewayKinds, recogniseGatewayObject } from '../shared/gateway/recognise.ts';
import { gatewaySettings, latestVersion } from '../shared/gateway/settings.ts';

const name = 'gateway';

function className({ internal, sourceClass, listeners }: PlacedGateway, context: EmitContext): string {
  const settings = context.settings.of(gatewaySettings);
  const known = context.existing.ofKind(gatewayGroup, 'GatewayClass');
  const chosen =
    (internal ? settings.internalClass : undefined) ??
    settings.class ??
    sourceClass ??
    (known.length === 1 ? known[0]?.name : undefined);
  for (const { origin } of chosen ? [] : appsOf(listeners))
    context.report(gatewayFindings['gateway-class-needed'], origin);
  return chosen ?? 'choose-a-class';
}

export const gateway: Dialect = {
  name,
  title: 'Gateway API',
  kinds: gatewayKinds,
  settings: gatewaySettings,
  findings: Object.values(gatewayFindings),
  recognise: (object, bundle) => recogniseGatewayObject(object, bundle),

  lift(context) {
    // The version setting describes the target; a source may use all that the standard has.
    const latest = standardProfile(latestVersion);
    const profile = { ...latest, backends: { ...latest.backends, multiCluster: true } };
    const { internalClass } = context.settings.of(gatewaySettings);
    return liftGatewayApi(context, {
      vocabulary: name,
      policyKinds: [],
      gateway: (_, ofClass) => ({ profile, internal: ofClass !== undefined && ofClass === internalClass }),
    });
  },

  target: {
    profile(settings, balancer, input) {
      const { version, regex, internalClass, class: chosen } = settings.of(gatewaySettings);
      const base = standardProfile(version);
      const sourceClass = findExtra(balancer?.extras, name, 'class')?.value;
      const keepsClass = balancer?.assumed || (sourceClass !== undefined && sourceClass === (chosen ?? sourceClass));
      const profile: GatewayProfile = {
        ...base,
        // Only the source's own class is known to understand its filters, policies and options.
        vocabularies: keepsClass ? [...base.vocabularies, name] : base.vocabularies,
        paths: { ...base.paths, regex: regex && base.paths.regex },
        conditions: { ...base.conditions, regex },
        guards: internalClass ? [...base.guards, 'private-network'] : base.guards,
      };
      return onNamedGateway(
        profile,
        settings,
        !!internalClass && namedClass(settings, input, () => true) === internalClass,
      );
    },
    refuses: (guard, _handler, _profile, context) => refusedByStandard(guard, context),
    emit(plan, context) {
      emitGatewayApi(plan, context, {
        vocabulary: name,
        gateway: (placed) => ({ className: className(placed, context) }),
      });
      for (const { match, handler } of plan.balancers.flatMap(rulesOf)) {
        if (match.path.kind === 'regex')
          context.report(gatewayFindings['regex-implementation-specific'], handler.origin, {
            detail: match.path.value,
          });
      }
    },
  },
};
