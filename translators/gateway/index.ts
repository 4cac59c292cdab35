// Standard Gateway API, with no implementation's policies.

import type { Dialect, EmitContext } from '../../src/kit/dialect.ts';
import { isPlaceholder, rulesOf, soundsPrivate } from '../../src/kit/ir.ts';
import { appsOf } from '../shared/gateway/apps.ts';
import { emitGatewayApi, refusedByStandard } from '../shared/gateway/emit/emit.ts';
import { gatewayExtras } from '../shared/gateway/extras.ts';
import { gatewayFindings } from '../shared/gateway/findings.ts';
import { liftFront } from '../shared/gateway/front.ts';
import type { OutputGateway } from '../shared/gateway/hooks.ts';
import { liftGatewayApi } from '../shared/gateway/lift/lift.ts';
import { isNamedPrivate, movesRoutes, onNamedGateway } from '../shared/gateway/named-gateway.ts';
import { type GatewayProfile, gatewayGroup, standardProfile } from '../shared/gateway/profile.ts';
import { gatewayKinds, recogniseGatewayObject } from '../shared/gateway/recognise.ts';
import { gatewaySettings, internalClassRemedy, latestVersion } from '../shared/gateway/settings.ts';
import { standardRows } from '../shared/gateway/table.ts';

const name = 'gateway';

function className({ exposure, sourceClass, listeners }: OutputGateway, context: EmitContext): string {
  const settings = context.settings.of(gatewaySettings);
  const known = context.existing.ofKind(gatewayGroup, 'GatewayClass');
  const chosen =
    (exposure === 'private' ? settings.internalClass : undefined) ??
    settings.class ??
    (isPlaceholder(sourceClass) ? undefined : sourceClass) ??
    (known.length === 1 ? known[0]?.name : undefined);
  for (const { origin } of chosen ? [] : appsOf(listeners))
    context.report(gatewayFindings['gateway-class-needed'], origin);
  return chosen ?? 'choose-a-class';
}

export const gateway: Dialect = {
  name,
  title: 'Gateway API',
  kinds: gatewayKinds,
  isGeneric: true,
  settings: gatewaySettings,
  table: Object.values(standardRows),
  platform: {
    proxies: () => ({ kind: 'unknown' }),
    proxyMarks: /gateway|traefik|kong|contour|istio-system/,
    headers: [],
  },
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
      gateway: (object, ofClass) => ({
        profile,
        exposure: ofClass !== undefined && ofClass === internalClass ? 'private' : undefined,
        front: liftFront(ofClass, object, context),
      }),
    });
  },

  target: {
    profile(settings, balancer, input) {
      const { version, regex, internalClass, class: chosen } = settings.of(gatewaySettings);
      const base = standardProfile(version);
      const sourceClass = gatewayExtras(name).className.find(balancer?.extras)?.value;
      const keepsClass = balancer?.assumed || (sourceClass !== undefined && sourceClass === (chosen ?? sourceClass));
      const profile: GatewayProfile = {
        ...base,
        // Only the source's own class is known to understand its filters, policies and options.
        vocabularies: keepsClass ? [...base.vocabularies, name] : base.vocabularies,
        paths: { ...base.paths, regex: regex && base.paths.regex },
        conditions: { ...base.conditions, regex },
        guardRemedies: internalClassRemedy,
        rows: internalClass || soundsPrivate(chosen) ? [...base.rows, standardRows.privateClass] : base.rows,
      };
      return onNamedGateway(profile, settings, isNamedPrivate(settings, input));
    },
    chosenClass: (settings) => settings.of(gatewaySettings).class,
    changesBalancer: (settings, isNewClass) => movesRoutes(settings) || isNewClass(settings.of(gatewaySettings).class),
    refuses: (guard, _handler, _profile, context) => refusedByStandard(guard, context),
    emit(plan, context) {
      const placement = emitGatewayApi(plan, context, {
        vocabulary: name,
        chosenClass: context.settings.of(gatewaySettings).class,
        isPrivateClass: (ofClass) =>
          ofClass === context.settings.of(gatewaySettings).internalClass || soundsPrivate(ofClass),
        gateway: (output) => ({ className: className(output, context) }),
      });
      for (const { match, handler } of plan.balancers.flatMap(rulesOf)) {
        if (match.path.kind === 'regex')
          context.report(gatewayFindings['regex-implementation-specific'], handler.origin, {
            detail: match.path.value,
          });
      }
      placement.writeApps();
    },
  },
};
