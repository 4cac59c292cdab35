// basicAuth and forwardAuth: https://github.com/traefik/traefik/tree/v3.7.1/pkg/middlewares/auth

import { type JsonObject, orNothing, unique } from '../../../src/kit/base.ts';
import type { EmitContext, LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Cluster,
  defaultPorts,
  encloses,
  formatServerUrl,
  type Guard,
  guardsOfKind,
  type Handler,
  parseServerUrl,
  requestHost,
  serviceAt,
  serviceHost,
} from '../../../src/kit/ir.ts';
import { Field, fieldsAt, type ObjectName, qualifiedName, readName } from '../../../src/kit/manifests.ts';
import type { TwoWay } from '../../../src/kit/tables.ts';
import { authentik, decisionPath, serverAt } from '../../shared/login-servers.ts';
import { docs } from '../api.ts';
import { claimFields, keptFields, loginFields, ownLogin } from '../extras.ts';
import { traefikFindings } from '../findings.ts';
import type { Scope } from '../lift/objects.ts';
import { opaqueMiddleware } from './step.ts';

const orWaive = 'A waiver in routeshift.yaml opens the rule without it.';

/** Nothing if the input lacks the Secret, or shows none of its keys. */
export function secretKeys({ namespace, name }: ObjectName, { bundle }: Cluster): string[] | undefined {
  const secret = bundle.find('', 'Secret', namespace, name);
  const fields = secret ? ['data.*', 'stringData.*'].flatMap((path) => fieldsAt(Field.root(secret), path)) : [];
  return orNothing(unique(fields.map(({ key }) => String(key))));
}

export function isPasswordSecret({ namespace, name }: ObjectName, { bundle }: Cluster): boolean {
  const secret = bundle.find('', 'Secret', namespace, name);
  return !!secret && fieldsAt(Field.root(secret), 'type')[0]?.shown === 'kubernetes.io/basic-auth';
}

/** The basicAuth for which Traefik builds no middleware. */
export function passwordsProblem(origin: Field, { cluster }: LiftContext): string | undefined {
  const secret = { namespace: origin.manifest.namespace, name: origin.get('secret').string() ?? '' };
  if (!secret.name) return 'Its basicAuth names no Secret.';
  const hasSeveral = (secretKeys(secret, cluster)?.length ?? 1) > 1 && !isPasswordSecret(secret, cluster);
  return hasSeveral ? 'The Secret of its basicAuth has more than one key.' : undefined;
}

export const basicAuth: TwoWay<Scope> = {
  carries: ['basic-auth'],
  link: docs('http/middlewares/basicauth'),
  limits: 'The Secret must have one key, with bcrypt, MD5 or SHA hashes.',
  read(origin, { context: { cluster } }) {
    const secret = { namespace: origin.manifest.namespace, name: readName(origin.get('secret')) };
    if (isPasswordSecret(secret, cluster)) return { guards: [opaqueMiddleware(origin, true)] };
    const key = secretKeys(secret, cluster)?.[0] ?? 'users';
    const extras = keptFields(loginFields, origin, ['realm', 'removeHeader', 'headerField']);
    return { guards: [{ kind: 'basic-auth', origin, secret, key }], extras };
  },
  write({ handler, context }) {
    const [guard] = guardsOfKind(handler.guards, 'basic-auth');
    if (!guard) return undefined;
    if (!secretKeys(guard.secret, context.cluster))
      context.report(traefikFindings['passwords-secret-needed'], guard.origin, {
        detail: `Secret ${qualifiedName(guard.secret)}`,
      });
    return { secret: guard.secret.name, ...ownFields(guard, handler, context) };
  },
  refuses(guard, { context }) {
    if (guard.kind !== 'basic-auth' || (secretKeys(guard.secret, context.cluster)?.length ?? 1) === 1) return undefined;
    return {
      cause: 'Traefik reads passwords only from a Secret with one key.',
      detail: `Secret ${qualifiedName(guard.secret)}`,
      remedy: `Leave only the key ${guard.key} in the Secret. ${orWaive}`,
    };
  },
};

export function ownFields({ origin }: Guard, { extras }: Handler, context: EmitContext): JsonObject {
  return claimFields(
    loginFields,
    extras.filter((extra) => encloses(origin, extra.origin)),
    context,
  );
}

/** With the IR's one name for a Service, and for the decision of a known server. */
function readUrl(address: string, responseHeaders: readonly string[], cluster: Cluster): string | undefined {
  const url = parseServerUrl(address.replace(/^\w+:\/\/[^/?]+(?=\?|$)/, '$&/'));
  if (!url || url.host === requestHost) return undefined;
  const [, name = '', namespace = ''] = /^([^.]+)\.([^.]+)$/.exec(url.host) ?? [];
  const service =
    serviceAt(url.host) ?? (name && cluster.service({ namespace, name }) ? { namespace, name } : undefined);
  const path = url.path === authentik.byHeaders ? authentik.decision : decisionPath(url, responseHeaders);
  return formatServerUrl({ ...url, host: service ? serviceHost(service) : url.host, path });
}

const tuningFields = ['maxResponseBodySize', 'addAuthCookiesToResponse', 'headerField', 'preserveLocationHeader'];

export const forwardAuth: TwoWay<Scope> = {
  carries: ['external-auth'],
  link: docs('http/middlewares/forwardauth'),
  limits: 'A fixed URL, asked with GET. A sign-in page is carried if its address is fixed too.',
  read(origin, { context }) {
    const responseHeaders = origin.get('authResponseHeaders').strings();
    const url = readUrl(origin.get('address').string() ?? '', responseHeaders, context.cluster);
    const page = origin.get('authSigninURL');
    const traits = { signInUrl: page.string() ? { origin: page, value: [page.string() ?? ''] } : undefined };
    // The entry point has already replaced the X-Forwarded headers of a client that it does not trust.
    const trust = origin.get('trustForwardHeader');
    const extras = [
      ...keptFields(loginFields, origin, tuningFields),
      ...loginFields.of(trust.boolean() ? { trustForwardHeader: true } : undefined, trust, { isBookkeeping: true }),
    ];
    if (!url || origin.leftovers().length > 0) return { guards: [opaqueMiddleware(origin, true)] };
    return {
      guards: [{ kind: 'external-auth', origin, url, responseHeaders }],
      traits,
      extras: [...extras, ...ownLogin.of(true, origin)],
    };
  },
  write(writing) {
    const { handler, context, traits } = writing;
    const [guard] = guardsOfKind(handler.guards, 'external-auth');
    const url = guard && parseServerUrl(guard.url);
    if (!url) return undefined;
    const server = serverAt(url);
    if (!server && !ownLogin.find(handler.extras))
      context.report(traefikFindings['forward-auth-differs'], guard.origin);
    const page = traits.signInUrl?.value.every((part) => typeof part === 'string')
      ? writing.carry('signInUrl')
      : undefined;
    const address = formatServerUrl({ ...url, path: server === 'authentik' ? authentik.byHeaders : url.path });
    return {
      // The server gets the port in its Host header.
      address: address.replace(`:${defaultPorts[url.scheme]}/`, '/'),
      authResponseHeaders: orNothing(guard.responseHeaders),
      authSigninURL: page?.value.join(''),
      trustForwardHeader: false,
      ...ownFields(guard, handler, context),
    };
  },
  refuses(guard) {
    if (guard.kind !== 'external-auth') return undefined;
    if (guard.method) return { cause: 'Traefik asks the authentication server with GET, never another fixed method.' };
    const host = parseServerUrl(guard.url)?.host ?? requestHost;
    if (host !== requestHost) return undefined;
    return {
      cause: "The login is asked on the request's own host, and Traefik takes only a fixed address.",
      remedy: `Write the URL as http://NAME.NAMESPACE.svc.cluster.local:PORT/PATH. ${orWaive}`,
    };
  },
};
