// A Gateway's listener must name the port that Traefik itself listens on, which is seldom the one that clients use.

import { asObject, type JsonObject } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import { type Balancer, type Listener, plainHandler, type Rule } from '../../../src/kit/ir.ts';
import { Field, fieldsAt } from '../../../src/kit/manifests.ts';
import { gatewayExtras } from '../../shared/gateway/extras.ts';
import { movesRoutes, namedGateway } from '../../shared/gateway/named-gateway.ts';
import { vocabulary } from '../api.ts';
import type { EntryPoint } from '../controller/installation.ts';
import { entryPointRewrite } from '../extras.ts';
import { traefikFindings } from '../findings.ts';
import { traefikSettings } from '../settings.ts';
import type { Output } from './objects.ts';

export interface Binding {
  readonly entryPoint: EntryPoint;
  /** For the Gateway's listener. */
  readonly port: number;
}

/** The listeners that the output keeps, or attaches to. */
export function standingListeners({ extras }: Balancer, { settings, existing }: EmitContext): JsonObject[] {
  const named = namedGateway(settings, existing);
  if (named) return fieldsAt(Field.root(named), 'spec.listeners.*').map(({ shown }) => asObject(shown));
  return gatewayExtras(vocabulary)
    .listener.all(extras)
    .map(({ value }) => value);
}

/** Nothing if no entry point is published on the listener's port. */
export function bindingOf(
  listener: Listener,
  balancer: Balancer,
  { installation, context }: Output,
): Binding | undefined {
  const { settings, existing } = context;
  const serves = (one: EntryPoint | undefined) =>
    one?.port === listener.port && !(one.hasTls && listener.scheme === 'http');
  const port = standingListeners(balancer, context)
    .map((standing) => Number(standing.port))
    .find((address) => serves(installation.listeningOn(address)));
  const entryPoint = port ? installation.listeningOn(port) : installation.entryPoints.find(serves);
  if (!entryPoint) {
    const remedy =
      "Publish an entry point on it. Add Traefik's manifests to the input, or name it: --set traefik.entryPoints.NAME=PORT.";
    const note = {
      cause: 'No entry point of Traefik is known for it.',
      remedy,
      detail: `${listener.scheme} on port ${listener.port}`,
    };
    for (const { handler } of listener.rules)
      context.report(conversionFindings['listener-unsupported'], handler.origin, note);
    return undefined;
  }
  // The listeners of a Gateway that the input lacks are known only by their names.
  if (movesRoutes(settings) ? !namedGateway(settings, existing) : balancer.assumed)
    return { entryPoint, port: listener.port };
  const { httpPort, httpsPort } = settings.of(traefikSettings);
  if (!port && !installation.isSeen && !(httpPort ?? httpsPort))
    context.report(traefikFindings['entry-points-assumed'], undefined);
  return { entryPoint, port: port ?? entryPoint.address ?? listener.port };
}

/** The entry point goes on rewriting paths, so its rules must not do it again. */
export function withoutItsRewrite(listener: Listener, { option }: EntryPoint, context: EmitContext): Listener {
  const list = option('http.middlewares')?.value;
  if (!list) return listener;
  const rules = listener.rules.map((rule): Rule => {
    const { match, rewrite, handler } = rule;
    const made = entryPointRewrite.find(handler.extras)?.value;
    if (made?.list !== list || rewrite?.kind === 'full') return rule;
    if (made.isWhole) return { ...rule, rewrite: undefined };
    const cause = 'Its entry point rewrites the path before the router does, and the two cannot be told apart.';
    const remedy = "Name the entry point's Middleware in each router instead.";
    context.report(conversionFindings['rewrite-unsupported'], handler.origin, { cause, remedy });
    return { match, handler: plainHandler(handler.origin, handler.app, { kind: 'error' }) };
  });
  return { ...listener, rules };
}

export function reportEntryPointEffects({ option, name }: EntryPoint, { rules }: Listener, context: EmitContext): void {
  if (!option('http.middlewares') && !option('http.redirections.entrypoint.to')) return;
  for (const { handler } of rules)
    context.report(traefikFindings['entry-point-applies'], handler.origin, { detail: `entry point ${name}` });
}
