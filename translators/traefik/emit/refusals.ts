// The guards that Traefik has a row for, and still cannot be given.

import { asObject } from '../../../src/kit/base.ts';
import type { Note } from '../../../src/kit/dialect.ts';
import type { Guard, GuardOf } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import type { Writing } from '../../../src/kit/tables.ts';
import { checks } from '../middlewares/table.ts';
import { classesIn } from './classes.ts';

/** Where these stand among a rule's other Middlewares decides what they do, and the IR does not keep that. */
const orderMatters = /^(?:stripPrefix|addPrefix|replacePath|redirect)/;

function refusesOpaque({ value }: GuardOf<'opaque'>, { handler, isPassthrough }: Writing): Note | undefined {
  const { spec, reference, service, namespace } = asObject(value);
  if (isPassthrough || !(spec ?? reference ?? service)) return { cause: 'It is no Middleware that a rule can name.' };
  if (Object.keys(asObject(spec)).some((type) => orderMatters.test(type)))
    return { cause: 'It changes or redirects a path in a way that routeshift cannot model.' };
  const isTied = namespace !== handler.app.namespace && /secret/i.test(JSON.stringify(spec ?? ''));
  return isTied ? { cause: 'It names a Secret of another namespace.' } : undefined;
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
  if (guard.kind === 'opaque') return refusesOpaque(guard, writing);
  if (writing.isPassthrough)
    return guard.kind === 'address'
      ? undefined
      : { cause: 'Of TLS that it passes through, Traefik checks only the address.' };
  if (guard.kind === 'client-certificate')
    return guard.names.length > 0 ? { cause: 'Traefik cannot check the name in a client certificate.' } : undefined;
  if (guard.kind === 'basic-auth' && guard.secret.namespace !== writing.handler.app.namespace)
    return {
      cause: "Traefik reads passwords only from a Secret in the Middleware's own namespace.",
      detail: `Secret ${qualifiedName(guard.secret)}`,
      remedy:
        "Copy the Secret to the route's namespace, and name it there. A waiver in routeshift.yaml opens the rule without it.",
    };
  return checks.refuses(guard, writing);
}
