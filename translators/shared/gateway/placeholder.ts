// Applying a new Gateway gives it an address. Until someone says that it may be public, it names a class that no cluster has.

import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import { backendsOf, type Exposure, isPlaceholder, type Rule, rulesOf } from '../../../src/kit/ir.ts';
import { Field, fieldsAt, type Manifest, type ObjectName } from '../../../src/kit/manifests.ts';
import type { GatewayWriter, OutputGateway } from './hooks.ts';
import { gatewayGroup } from './profile.ts';

/** It names the dialect, so that the output is still read as that dialect's. */
export const placeholderClass = (vocabulary: string) => `choose-exposure-for-${vocabulary}`;

/** A Gateway's class, unless it is the placeholder. */
export function liveClass(gateway: Manifest | undefined): string | undefined {
  const name = gateway && fieldsAt(Field.root(gateway), 'spec.gatewayClassName')[0]?.shown;
  return typeof name === 'string' && !isPlaceholder(name) ? name : undefined;
}

export function earlierGateway(
  { namespace, name }: ObjectName,
  { existing, previous }: EmitContext,
): Manifest | undefined {
  return (
    existing.find(gatewayGroup, 'Gateway', namespace, name) ?? previous.find(gatewayGroup, 'Gateway', namespace, name)
  );
}

/** The class that an earlier run gave a Gateway. Taking it away would take its hosts down. */
export const earlierClass = (gateway: ObjectName, context: EmitContext) => liveClass(earlierGateway(gateway, context));

/** Whether the Gateway is to be public or private; nothing if neither the source nor a setting says. */
export function wantedExposure({ exposure, sourceClass }: OutputGateway, writer: GatewayWriter): Exposure | undefined {
  const named = writer.chosenClass ?? (isPlaceholder(sourceClass) ? undefined : sourceClass);
  return exposure === 'private' || !named ? exposure : writer.isPrivateClass(named) ? 'private' : 'public';
}

/** `wanted` is the class that the Gateway gets once its exposure is decided. */
export function classFor(gateway: OutputGateway, wanted: string, writer: GatewayWriter, context: EmitContext): string {
  const exposure = wantedExposure(gateway, writer);
  // The target has no private class, so the rules are closed. A later run must not take the class for a decision.
  const isStranded =
    exposure === 'private' &&
    !writer.chosenClass &&
    !gateway.sourceClass &&
    !writer.isPrivateClass(wanted) &&
    !rulesOf(gateway).some(isServing);
  if ((exposure && !isStranded) || isPlaceholder(wanted)) return wanted;
  const earlier = earlierClass(gateway, context);
  if (!earlier && !exposure) context.report(conversionFindings['exposure-needed'], undefined);
  return earlier ?? placeholderClass(writer.vocabulary);
}

const isServing = ({ handler }: Rule) => backendsOf(handler.action).length > 0;
