// Ingress, with the annotations of its routers and of its Services.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress/kubernetes.go

import { goBoolean } from '../../../src/kit/annotations.ts';
import { commaList, type JsonObject, orNothing } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import { type ExtraType, type Guard, overlaid } from '../../../src/kit/ir.ts';
import { annotations, type Field, peek } from '../../../src/kit/manifests.ts';
import { unreadGuard } from '../../shared/gateway/policies.ts';
import { type BackendReference, resolveBackend } from '../../shared/ingress/backends.ts';
import { classOf } from '../../shared/ingress/class.ts';
import { type IngressPath, readIngress, reportRulesWithoutPaths } from '../../shared/ingress/read.ts';
import { sitesOf } from '../../shared/ingress/sites.ts';
import { annotationPrefix, vocabulary } from '../api.ts';
import { cookieFields, serviceFields } from '../extras.ts';
import { refused, type Step } from '../middlewares/step.ts';
import { lengthOf, readRule } from '../rules/read.ts';
import type { Syntax } from '../rules/terms.ts';
import { stickyTraits } from '../services.ts';
import { endpointProblem, type Pool, withoutHostHeader } from './backends.ts';
import { type Reference, type Scope, unseenGuard } from './objects.ts';
import { actionOf, type Router, type RouterTls } from './router.ts';
import { readReach } from './transports.ts';

/** Traefik reads the keys in any case. */
function annotationsIn(object: Field, section: 'router' | 'service') {
  const prefix = `${annotationPrefix}${section}.`;
  const own = annotations(object)
    .members()
    .filter(({ key }) => String(key).startsWith(prefix));
  return new Map(own.map((field) => [String(field.key).slice(prefix.length).toLowerCase(), field]));
}

type Annotations = ReturnType<typeof annotationsIn>;

/** A name with no provider is looked for among the Ingress provider's own, which has none. */
function referencesIn(origin: Field | undefined): Reference[] {
  return origin ? commaList(origin.text()).map((name) => ({ origin, name, namespace: '' })) : [];
}

function middlewareSteps(origin: Field | undefined, scope: Scope): Step[] {
  return referencesIn(origin).flatMap((reference) => {
    if (reference.name.includes('@')) return scope.middlewares.stepsOf([reference], scope);
    const cause = 'An Ingress must name a Middleware as NAMESPACE-NAME@kubernetescrd.';
    return { ...refused(reference.origin, cause), guards: [unseenGuard('Middleware', reference)] };
  });
}

function readTls(options: Annotations): RouterTls | undefined {
  const fields = [...options].filter(([key]) => /^tls(?:$|\.(?:certresolver$|options$|domains\.))/.test(key));
  const [origin] = fields.flatMap(([key, field]) =>
    field.text() && (key !== 'tls' || goBoolean.parse(field.text() ?? '')) ? field : [],
  );
  if (!origin) return undefined;
  const certResolver = options.get('tls.certresolver')?.text();
  const domains = fields.flatMap(([key, field]) =>
    key.endsWith('.main')
      ? { main: field.text(), sans: orNothing(commaList(options.get(key.replace(/main$/, 'sans'))?.text())) }
      : [],
  );
  return {
    origin,
    options: referencesIn(options.get('tls.options'))[0],
    resolver: certResolver ? { certResolver, domains: orNothing(domains) } : undefined,
  };
}

const knownOnService =
  /^(?:serversscheme|serverstransport|passhostheader|middlewares|nativelb|nodeportlb|sticky\.cookie.*)$/;

function readPool(reference: BackendReference, scope: Scope): Pool {
  const { origin } = reference;
  const backend = resolveBackend(reference, scope.context.cluster, {});
  const manifest = backend.service?.object?.manifest;
  const options: Annotations =
    (manifest && peek(manifest, (service) => annotationsIn(service, 'service'))) ?? new Map();
  const text = (key: string) => options.get(key)?.shown?.toString();
  const [named] = referencesIn(options.get('serverstransport'));
  const { guards, problem, ...reach } = readReach(backend, origin, text('serversscheme'), named, scope);
  const [, cookie] = [...options].find(([key]) => key.startsWith('sticky.cookie')) ?? [];
  const [name, path, sameSite, maxAge] = ['name', 'path', 'samesite', 'maxage'].map((key) =>
    text(`sticky.cookie.${key}`),
  );
  const sticky =
    cookie && text('sticky.cookie') !== 'false'
      ? stickyTraits(cookie, { name, path, sameSite, maxAge: Number(maxAge) })
      : {};
  const flag = (type: ExtraType<JsonObject>, prefix: string) => (key: string) => {
    const field = options.get(prefix + key.toLowerCase());
    return field && goBoolean.parse(String(field.shown)) ? type.of({ [key]: true }, field, { name: prefix + key }) : [];
  };
  const extras = [
    ...['nativeLB', 'nodePortLB'].flatMap(flag(serviceFields, '')),
    ...['secure', 'httpOnly'].flatMap(flag(cookieFields, 'sticky.cookie.')),
  ];
  const unknown = [...options].flatMap(([key, field]) =>
    knownOnService.test(key) ? [] : unreadGuard(field, vocabulary),
  );
  const cause = endpointProblem(backend, 'kubernetesingress', scope) ?? problem;
  const passing = options.get('passhostheader');
  return {
    backends: [
      {
        ...backend,
        ...reach,
        traits: overlaid(reach.traits, sticky),
        extras: [...backend.extras, ...reach.extras, ...extras],
      },
    ],
    steps: [
      { guards: [...guards, ...unknown], ...(cause ? refused(origin, cause) : {}) },
      ...(passing && goBoolean.parse(String(passing.shown)) === false ? [withoutHostHeader(backend, passing)] : []),
      ...middlewareSteps(options.get('middlewares'), scope),
    ],
  };
}

/** The rule that Traefik makes of a path. Its length is the priority. */
function ruleOf(
  { host, path, type }: IngressPath,
  matcher: string,
  syntax: Syntax | undefined,
  { installation }: Scope,
): string {
  const call = (name: string, value: string) => `${name}(${JSON.stringify(value)})`;
  const name = type === 'Exact' ? 'Path' : type === 'Prefix' ? 'PathPrefix' : matcher;
  const bare = path.replace(/\/$/, '');
  const isStrict =
    name === 'PathPrefix' && bare && installation.isOn('providers.kubernetesingress.strictprefixmatching');
  const isTemplate = syntax === 'v2' && host?.startsWith('*.');
  const parts = [
    host && (isTemplate ? call('HostRegexp', host.replace('*', '{subdomain:[a-zA-Z0-9-]+}')) : call('Host', host)),
    path && (isStrict ? `(${call('Path', bare)} || ${call('PathPrefix', `${bare}/`)})` : call(name, path)),
  ];
  return parts.filter(Boolean).join(' && ');
}

/** Annotations of Traefik 1, which later versions ignore: https://doc.traefik.io/traefik/v1.7/configuration/backends/kubernetes/ */
const tunesFirstVersion =
  /\/(?:redirect-permanent|rule-type|priority|preserve-host|rewrite-target|app-root|error-pages)$/;
const guardsFirstVersion = /^ingress\.kubernetes\.io\/(?:auth-type|whitelist-source-range|allowed-hosts)$/;

function firstVersionGuards(object: Field, { installation }: Scope): Guard[] {
  const fields = installation.major ? [] : annotations(object).members();
  return fields
    .filter(({ key }) => guardsFirstVersion.test(String(key)))
    .map((origin) => ({ kind: 'opaque', origin, vocabulary, name: String(origin.key), value: origin.text() ?? '' }));
}

export function readTraefikIngress(object: Field, scopeOf: (className: string | undefined) => Scope): Router[] {
  const className = classOf(object, scopeOf(undefined).context.cluster.bundle, 'field');
  const scope = scopeOf(className.name);
  const { context } = scope;
  const ingress = readIngress(object, context, 'field');
  const options = annotationsIn(object, 'router');
  for (const [key, field] of options) if (key.startsWith('observability.')) field.ignore();
  const [chosen, priority] = [options.get('rulesyntax')?.text(), options.get('priority')?.text() ?? '0'];
  const syntax = chosen === 'v2' || chosen === 'v3' ? chosen : scope.installation.syntax;
  const matcher = options.get('pathmatcher')?.text() || 'PathPrefix';
  const steps = middlewareSteps(options.get('middlewares'), scope);
  const common = {
    ...({ provider: 'ingress', app: ingress.app, scope, className, extras: [] } as const),
    entryPoints: commaList(options.get('entrypoints')?.text()),
    tls: readTls(options),
    sites: sitesOf(ingress, 'one-label').filter(({ certificates }) => certificates[0]?.kind === 'secret'),
    guards: [
      ...context.unknownGuards(object, vocabulary, (key) => tunesFirstVersion.test(key)),
      ...firstVersionGuards(object, scope),
    ],
  };
  const isNumber = /^[-+]?\d{1,18}$/.test(priority);
  const router = (origin: Field, backend: BackendReference, text: string, usual: number): Router => {
    const [rule, pool] = [readRule(text, origin, syntax, context), readPool(backend, scope)];
    const problem = isNumber ? rule.problem : 'Its router.priority is no number.';
    return {
      ...common,
      ...rule,
      origin,
      problem,
      priority: usual,
      action: actionOf(pool),
      steps: [...steps, ...pool.steps],
    };
  };
  reportRulesWithoutPaths(ingress, context);
  const routers = ingress.paths.map((entry) => {
    const text = ruleOf(entry, /^\w+$/.test(matcher) ? matcher : 'Unknown', syntax, scope);
    return router(entry.origin, entry.backend, text, Number(priority) || lengthOf(text));
  });
  const { defaultBackend: fallback } = ingress;
  if (!fallback) return routers;
  if (ingress.rules.length === 0) return [router(fallback.origin, fallback, 'PathPrefix("/")', -(2 ** 31))];
  context.report(inputFindings['field-ignored'], fallback.origin, {
    cause: 'Traefik uses a default backend only of an Ingress with no rules.',
  });
  return routers;
}
