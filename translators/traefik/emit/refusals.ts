// The guards that Traefik has a row for, and still cannot be given.

import { asObject, type JsonObject } from '../../../src/kit/base.ts';
import type { Note } from '../../../src/kit/dialect.ts';
import type { Guard, GuardOf, Handler } from '../../../src/kit/ir.ts';
import type { Writing } from '../../../src/kit/tables.ts';
import type { Installation } from '../controller/installation.ts';
import { checks } from '../middlewares/table.ts';
import { classesIn } from './classes.ts';
import { crossesFrom, isLeftToEntryPoint } from './whereabouts.ts';

/** Where these stand among a rule's other Middlewares decides what they do, and the IR does not keep that. */
const orderMatters = /^(?:stripPrefix|addPrefix|replacePath|redirect)/;

const orWaive = 'A waiver in routeshift.yaml opens the rule without it.';

function refusesCrossing(name: JsonObject, { handler }: Writing, installation: Installation): Note | undefined {
  // With no namespace of its own, it is applied to one that the input does not show.
  if (!crossesFrom(handler.app, name) || (installation.crossesNamespaces !== false && name.namespace !== ''))
    return undefined;
  return {
    cause: "It needs a Middleware or a Secret of another namespace, and Traefik's allowCrossNamespace is off.",
    remedy: `Turn that option of the CRD provider on, or name a copy in the route's namespace. ${orWaive}`,
  };
}

function refusesTlsOption(
  { reference, namespace }: JsonObject,
  { app }: Handler,
  installation: Installation,
): Note | undefined {
  const fits = reference
    ? !crossesFrom(app, asObject(reference)) || installation.crossesNamespaces
    : namespace === app.namespace;
  const remedy = `Name a copy of it in the route's namespace. ${orWaive}`;
  return fits ? undefined : { cause: 'Its TLSOption is in another namespace.', remedy };
}

function refusesOpaque({ value }: GuardOf<'opaque'>, writing: Writing, installation: Installation): Note | undefined {
  const { spec, reference, service, namespace, tls } = asObject(value);
  if (writing.isPassthrough || !(spec ?? reference ?? service ?? tls))
    return { cause: 'It is no Middleware that a rule can name.' };
  if (tls) return refusesTlsOption(asObject(tls), writing.handler, installation);
  if (Object.keys(asObject(spec)).some((type) => orderMatters.test(type)))
    return { cause: 'It changes or redirects a path in a way that routeshift cannot model.' };
  return refusesCrossing(reference ? asObject(reference) : { namespace }, writing, installation);
}

/** A Traefik takes every GatewayClass of its controller, unless it has a label selector. */
function refusesPrivate({ context }: Writing): Note | undefined {
  const classes = classesIn(context.settings, context.existing);
  const { forPublic } = classes;
  const other = classes.installationOf(forPublic);
  if (classes.isPrivate(forPublic) || !other.isSeen || !other.hasProvider('kubernetesgateway')) return undefined;
  if (other.option('providers.kubernetesgateway.labelselector')) return undefined;
  return {
    cause: 'The public Traefik serves every GatewayClass of its controller, the private one too.',
    remedy: 'Give it --providers.kubernetesgateway.labelselector, so that it takes only its own class.',
  };
}

export function refusalOf(guard: Guard, writing: Writing): Note | undefined {
  if (guard.kind === 'private-network') return refusesPrivate(writing);
  const classes = classesIn(writing.context.settings, writing.context.existing);
  const installation = classes.installationOf(classes.forPublic);
  if (isLeftToEntryPoint(guard, writing.handler, installation)) return undefined;
  if (guard.kind === 'opaque') return refusesOpaque(guard, writing, installation);
  if (writing.isPassthrough)
    return guard.kind === 'address'
      ? undefined
      : { cause: 'Of TLS that it passes through, Traefik checks only the address.' };
  if (guard.kind === 'client-certificate')
    return guard.names.length > 0 ? { cause: 'Traefik cannot check the name in a client certificate.' } : undefined;
  const crossing =
    guard.kind === 'basic-auth' ? refusesCrossing({ ...guard.secret }, writing, installation) : undefined;
  return crossing ?? checks.refuses(guard, writing);
}
