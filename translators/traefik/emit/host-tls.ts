// Client certificates and certificate resolvers. Only an IngressRoute can name them, and they hold for a whole host.

import { asObject, groupBy, type JsonObject, type NonEmpty, remember, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import {
  type App,
  type Authority,
  authorityKey,
  type Guard,
  type GuardOf,
  guardKey,
  type Handler,
  isUpgrade,
  type Listener,
  plainHandler,
  type Rule,
  type Site,
} from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { hostKey, siteMap } from '../../../src/kit/matching.ts';
import { addForApps } from '../../shared/gateway/apps.ts';
import { claimFields, resolvedCertificate, tlsOptionFields } from '../extras.ts';
import { traefikFindings } from '../findings.ts';
import type { Output } from './objects.ts';
import { nameFrom } from './whereabouts.ts';

type Check = GuardOf<'client-certificate'>;

const isCheck = (guard: Guard) =>
  guard.kind === 'client-certificate' || (guard.kind === 'opaque' && !!asObject(guard.value).tls);
const checksOf = ({ handler }: Rule) => handler.guards.filter(isCheck);
const answers = ({ handler: { action } }: Rule) => action.kind === 'forward' || action.kind === 'redirect';

/** Why the rules of one host cannot ask for the certificate that some of them want. */
function problemOf(rules: NonEmpty<Rule>, { scheme }: Listener): string | undefined {
  if (scheme === 'http') return 'A client of plain HTTP has no certificate.';
  if (rules[0].match.host.kind !== 'exact')
    return 'Traefik asks for a certificate only on a host that is named exactly.';
  const open = rules.filter(answers);
  const keys = unique(open.map((rule) => checksOf(rule).map(guardKey).join()));
  if (keys.length > 1 || open.some((rule) => checksOf(rule).length > 1))
    return 'Traefik asks for the same certificate on all paths of a host.';
  const isSplit = unique(rules.map(({ handler }) => handler.app.namespace)).length > 1;
  return isSplit ? 'All routers of the host must name one TLSOption, and they are in several namespaces.' : undefined;
}

/** Gives each rule as it can be written: closed if its client check cannot be, unless that is waived. */
export function withoutUnwritableChecks(listener: Listener, context: EmitContext): (rule: Rule) => Rule {
  const forms = new Map<Handler, Handler>();
  const changed = new Map<Rule, Rule>();
  for (const rules of groupBy(listener.rules, ({ match }) => hostKey(match.host)).values()) {
    const asking = rules.filter((rule) => checksOf(rule).length > 0);
    const cause = asking.length > 0 ? problemOf(rules, listener) : undefined;
    for (const rule of cause ? asking : []) {
      const { origin, app, guards } = rule.handler;
      const note = { cause, detail: 'client certificate check', setBy: checksOf(rule)[0]?.origin };
      // The check follows a redirect to HTTPS.
      if (isUpgrade(rule)) context.report(conversionFindings['refusal-changed'], origin, { cause });
      const isOpen = isUpgrade(rule) || context.reportAndIsWaived(conversionFindings['guard-closed'], origin, note);
      const handler = remember(forms, rule.handler, () =>
        isOpen
          ? { ...rule.handler, guards: guards.filter((guard) => !isCheck(guard)) }
          : plainHandler(origin, app, { kind: 'error' }),
      );
      changed.set(rule, { match: rule.match, rewrite: isOpen ? rule.rewrite : undefined, handler });
    }
  }
  return (rule) => changed.get(rule) ?? rule;
}

/** A TLSOption takes its CAs only from Secrets beside it. */
function authoritySecret(authority: Authority, { origin }: Check, app: App, context: EmitContext): string {
  const { namespace } = app;
  if (authority.kind === 'Secret' && authority.namespace === namespace) return authority.name;
  const unseen = 'name' in authority && !authority.pem ? authority.name : undefined;
  const name = unseen ?? context.names.derived('Secret', namespace, `${app.name}-client-ca`, 253);
  if (authority.pem) {
    const data = { 'ca.crt': Buffer.from(authority.pem).toString('base64') };
    addForApps(['v1', 'Secret'], { namespace, name }, [app], { data }, context);
  } else {
    const detail = `Secret ${qualifiedName({ namespace, name })}, with the CA of the clients' certificates`;
    context.report(conversionFindings['authority-needed'], origin, { detail });
  }
  return name;
}

export const isResolved = ({ certificates }: Site) => certificates.some(({ kind }) => kind === 'managed');

/** For the rules of one port: the `tls` of the IngressRoute that a rule needs, or nothing if the default will do. */
export function hostTls(listener: Listener, { context, objects }: Output): (rule: Rule) => JsonObject | undefined {
  const sites = siteMap(listener);
  // The default TLSOption is not replaced, and goes on applying.
  for (const extra of listener.sites.flatMap(({ extras = [] }) => tlsOptionFields.all(extras)))
    if (context.stays(extra.origin)) context.claim(extra);
  const secrets = new Map<string, string>();
  const options = new Map<string, JsonObject>();
  const clientAuth = (check: Check, app: App) => ({
    secretNames: check.authorities.map((authority) =>
      remember(secrets, `${qualifiedName(app)} ${authorityKey(authority)}`, () =>
        authoritySecret(authority, check, app, context),
      ),
    ),
    clientAuthType: 'RequireAndVerifyClientCert',
  });
  for (const [key, rules] of groupBy(listener.rules, ({ match }) => hostKey(match.host))) {
    const rule = rules.find((one) => checksOf(one).length > 0) ?? rules[0];
    const [[check], { app }] = [checksOf(rule), rule.handler];
    const tuned = tlsOptionFields.all(sites.covering(rule.match.host)[0]?.extras ?? []);
    if (!check && (tuned.every(({ origin }) => context.stays(origin)) || problemOf(rules, listener))) continue;
    const { spec, reference } = asObject(check?.kind === 'opaque' ? asObject(check.value).tls : undefined);
    const own = check?.kind === 'client-certificate' ? { clientAuth: clientAuth(check, app) } : asObject(spec);
    const whole = { ...own, ...claimFields(tlsOptionFields, tuned, context) };
    const suffix = check ? 'clients' : 'tls';
    options.set(
      key,
      reference ? nameFrom(app, asObject(reference)) : { name: objects.add('TLSOption', app, suffix, whole) },
    );
    if (check?.kind === 'client-certificate') context.report(traefikFindings['tls-options-by-host'], check.origin);
  }
  return ({ match: { host }, handler }) => {
    if (handler.action.kind === 'passthrough') return undefined;
    const extras = sites.covering(host)[0]?.certificates.flatMap((held) => (held.kind === 'managed' ? held.extra : []));
    const [resolver, own] = [context.carryExtra(extras, resolvedCertificate), options.get(hostKey(host))];
    return (resolver ?? own) && { ...resolver, options: own };
  };
}
