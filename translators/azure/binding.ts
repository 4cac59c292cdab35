// Which Application Gateway for Containers, and which of its frontends, a Gateway or an Ingress uses.
import { sortedBy } from '../../src/kit/base.ts';
import type { EmitContext, LiftContext } from '../../src/kit/dialect.ts';
import type { Extra } from '../../src/kit/ir.ts';
import { annotations, type Field, qualifiedName } from '../../src/kit/manifests.ts';
import { appsOf } from '../shared/gateway/apps.ts';
import type { GatewayHead, OutputGateway } from '../shared/gateway/hooks.ts';
import { azureFindings } from './findings.ts';
import { azureSettings } from './settings.ts';
import { azureExtras, azureGroup, type Binding } from './vocabulary.ts';

export const keys = {
  albName: `${azureGroup}/alb-name`,
  albNamespace: `${azureGroup}/alb-namespace`,
  albId: `${azureGroup}/alb-id`,
  /** An Ingress's annotation, and the type of a Gateway's address. */
  frontend: `${azureGroup}/alb-frontend`,
};

function readFrontend(object: Field): string | undefined {
  if (object.manifest.kind === 'Ingress') return annotations(object).get(keys.frontend).text();
  const addresses = object.at('spec', 'addresses');
  const [address, ...others] = addresses.items();
  if (others.length > 0 || address?.get('type').string() !== keys.frontend) return undefined;
  addresses.ignore();
  return address.get('value').text();
}

export function readBinding(object: Field): Binding {
  const read = (key: string) => annotations(object).get(key).text() || undefined;
  return {
    albName: read(keys.albName),
    albNamespace: read(keys.albNamespace),
    albId: read(keys.albId),
    frontend: readFrontend(object),
  };
}

/** Equal for the objects that share one resource, and so its limits. */
export function resourceOf({ albId, albName = '', albNamespace = '' }: Binding): string {
  return albId ?? qualifiedName({ namespace: albNamespace, name: albName });
}

export function liftBinding(object: Field, context: LiftContext): Extra[] {
  const binding = readBinding(object);
  if (!(binding.albId ? binding.frontend : binding.albName && binding.albNamespace))
    context.report(azureFindings['alb-binding-missing'], object);
  return azureExtras.binding.of(binding, object);
}

/** The resource that follows `first` as its number 2, 3 and so on. */
export function numbered(first: Binding, number: number): Binding {
  if (number === 1) return first;
  return first.albId ? { albId: `${first.albId}-${number}` } : { ...first, albName: `${first.albName}-${number}` };
}

/** The number that `numbered` gives `other`, if any. */
export function numberIn(first: Binding, other: Binding): number | undefined {
  const [base, name] = [resourceOf(first), resourceOf(other)];
  const suffix = name.startsWith(base) ? /^(?:-([2-9]|[1-9]\d{1,2}))?$/.exec(name.slice(base.length)) : null;
  return suffix ? Number(suffix[1] ?? 1) : undefined;
}

const placeholder = 'choose-a-load-balancer';

function existingBindings({ existing }: EmitContext): Binding[] {
  const all = existing.ofKind(azureGroup, 'ApplicationLoadBalancer');
  return all.map(({ name, namespace }) => ({ albName: name, albNamespace: namespace }));
}

/** The input's only ApplicationLoadBalancer, not counting those that are numbered after it. */
function onlyBinding(context: EmitContext): Binding | undefined {
  const all = sortedBy(existingBindings(context), resourceOf);
  const [first] = all;
  return first && all.every((other) => numberIn(first, other)) ? first : undefined;
}

/** The settings, else the source's own binding, else the only ApplicationLoadBalancer in the input. */
export function chosenBinding(gateway: OutputGateway, context: EmitContext): Binding {
  const settings = context.settings.of(azureSettings);
  const named = [settings, azureExtras.binding.find(gateway.extras)?.value].find((one) => one?.albId ?? one?.albName);
  const unnamed = settings.subnetId ? 'alb' : placeholder;
  const { albId, frontend, albName = unnamed, albNamespace } = named ?? onlyBinding(context) ?? settings;
  return albId ? { albId, frontend } : { albName, albNamespace: albNamespace || gateway.namespace || 'default' };
}

function reportFurther({ listeners }: OutputGateway, binding: Binding, context: EmitContext): void {
  const resource = resourceOf(binding);
  if (existingBindings(context).some((other) => resourceOf(other) === resource)) return;
  const detail = binding.albId ?? `ApplicationLoadBalancer ${resource}`;
  for (const { origin } of appsOf(listeners)) context.report(azureFindings['alb-resource-needed'], origin, { detail });
}

/** The controller creates the Azure resource from this object, in the subnet that the settings give. */
function writeLoadBalancer({ albName: name = '', albNamespace: namespace = '' }: Binding, context: EmitContext): void {
  const { subnetId } = context.settings.of(azureSettings);
  const kind = 'ApplicationLoadBalancer';
  if (!subnetId || context.existing.find(azureGroup, kind, namespace, name)) return;
  const spec = { associations: [subnetId] };
  context.add({ apiVersion: `${azureGroup}/v1`, kind, metadata: { name, namespace }, spec }, []);
}

/** Binds each Gateway of one output to the resource that `place` gives it. */
export function binder(
  context: EmitContext,
  place: (gateway: OutputGateway) => { binding: Binding; isFurther: boolean },
): (gateway: OutputGateway) => Omit<GatewayHead, 'className'> {
  const usedFrontends = new Set<string>();
  const usedResources = new Set<string>();
  return (gateway) => {
    const { binding, isFurther } = place(gateway);
    const { albId, albName = '', albNamespace = '', frontend: wanted } = binding;
    const where = gateway.app?.origin;
    if (isFurther) reportFurther(gateway, binding, context);
    if (!albId) {
      if (albName.startsWith(placeholder)) context.report(azureFindings['alb-binding-needed'], where);
      if (!isFurther && !usedResources.has(resourceOf(binding))) writeLoadBalancer(binding, context);
      usedResources.add(resourceOf(binding));
      return { annotations: { [keys.albName]: albName, [keys.albNamespace]: albNamespace } };
    }
    const isFree = wanted !== undefined && !usedFrontends.has(`${albId} ${wanted}`);
    const frontend = isFree ? wanted : qualifiedName(gateway).replace('/', '-');
    usedFrontends.add(`${albId} ${frontend}`);
    if (!isFree) context.report(azureFindings['alb-frontend-needed'], where, { detail: `frontend ${frontend}` });
    return { annotations: { [keys.albId]: albId }, addresses: [{ type: keys.frontend, value: frontend }] };
  };
}
