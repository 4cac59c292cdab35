import { redirectsToOwnHttps } from '../analysis/strictness.ts';
import { remember } from '../base/collections.ts';
import type { Note } from '../ir/finding-types.ts';
import { describeGuard, type Guard, type GuardKind, guardNouns } from '../ir/guards.ts';
import { type Action, type Forward, givesContent, type Handler, type Redirect, serves } from '../ir/model.ts';
import { fieldOf, manifestOf, type Origin } from '../source/origin.ts';
import { fitDefaults } from './defaults.ts';
import { fitBackends } from './fit-backends.ts';
import { fitHeaders } from './fit-headers.ts';
import type { Code, Fitting } from './fitting.ts';
import { canCarry } from './rows.ts';

/** Why the target cannot carry a guard; nothing if it can. */
function refusalOf(guard: Guard, handler: Handler, { profile, target, context }: Fitting): Note | undefined {
  const isForeign = guard.kind === 'opaque' && !profile.vocabularies.includes(guard.vocabulary);
  if (canCarry(profile, guard.kind) && !isForeign) return target.refuses?.(guard, handler, profile, context);
  if (guard.kind in closingCodes) return {};
  if (guard.kind === 'opaque' && guard.remedy)
    return { remedy: `${guard.remedy} A waiver in routeshift.yaml opens the rule without it.` };
  if (guard.kind === 'opaque' && guard.note) return guard.note;
  const noun = guardNouns[guard.kind];
  return { cause: `It is ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}.`, remedy: profile.guardRemedies?.[guard.kind] };
}

/** A redirect to HTTPS on the same host serves nothing, so it can do without a guard that the target checks there. */
function isCheckedAfterRedirect(guard: Guard, handler: Handler, fitting: Fitting): boolean {
  if (!redirectsToOwnHttps(handler.action)) return false;
  return !refusalOf(guard, { ...handler, action: { kind: 'forward', backends: [] } }, fitting);
}

const unknownAnnotationRemedy =
  'If no controller reads it, list it in the harmlessAnnotations setting. Otherwise put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.';

const closingCodes: Partial<Record<GuardKind, Code>> = {
  address: 'allow-list-closed',
  rate: 'rate-limit-closed',
  'trusted-proxy': 'trusted-proxy-closed',
};

/** The finding for a guard that the target cannot carry. */
function findingFor(guard: Guard, refusal: Note, { origin }: Handler): [Code, Origin, Note] {
  if (guard.kind === 'opaque' && guard.unread)
    return ['unread-input-closed', origin, { detail: guard.name, setBy: guard.unread }];
  const isPrivateAddress = guard.kind === 'private-network' && guard.isShownByAddress;
  const code = isPrivateAddress ? 'private-address-closed' : (closingCodes[guard.kind] ?? 'guard-closed');
  const { manifest, key } = fieldOf(guard.origin);
  const detail = describeGuard(guard);
  // The finding belongs to the route, even where a policy or the controller holds the guard.
  if (manifest !== manifestOf(origin))
    return [
      code,
      origin,
      { detail: `${detail} of ${manifest.kind} ${manifest.name}`, setBy: guard.origin, ...refusal },
    ];
  const isUnknown = guard.kind === 'opaque' && guard.name === key && guard.name.includes('/');
  return [code, guard.origin, { detail, ...(isUnknown && { remedy: unknownAnnotationRemedy }), ...refusal }];
}

/** The guards that the target carries. Each of the others closes the rule, unless the user waived it. */
function fitGuards(handler: Handler, fitting: Fitting): readonly Guard[] | 'must-close' {
  let mustClose = false;
  const keepsList = () =>
    handler.guards.some((guard) => guard.kind === 'address' && !refusalOf(guard, handler, fitting));
  const carried = handler.guards.filter((guard) => {
    if (guard.kind === 'trusted-proxy' && !keepsList()) return false;
    const refusal = refusalOf(guard, handler, fitting);
    if (!refusal) return true;
    if (isCheckedAfterRedirect(guard, handler, fitting)) {
      const cause = 'The redirect to HTTPS now comes before the check of a client.';
      fitting.report('refusal-changed', handler.origin, { cause });
    } else if (fitting.reportAndMustClose(...findingFor(guard, refusal, handler))) mustClose = true;
    return false;
  });
  return mustClose ? 'must-close' : carried.length < handler.guards.length ? carried : handler.guards;
}

function fitRedirect(redirect: Redirect, handler: Handler, fitting: Fitting): Redirect | undefined {
  const { title, redirects: can } = fitting.profile;
  const changed = (how: string) => {
    if (!redirect.isBuiltIn) return fitting.report('redirect-changed', handler.origin, { cause: `It now ${how}.` });
    const cause = `The redirect to ${redirect.host ? 'the other name' : 'HTTPS'} now ${how}.`;
    fitting.report('default-differs', handler.origin, { cause, explains: 'redirect' });
  };
  const isDefaultPort = redirect.scheme && redirect.port === { http: 80, https: 443 }[redirect.scheme];
  const port = isDefaultPort ? undefined : redirect.port;
  if (port !== undefined && !can.port) {
    fitting.report('redirect-unsupported', handler.origin, { cause: `${title} cannot redirect to another port.` });
    return undefined;
  }
  const nearest = [redirect.status, redirect.status === 308 ? 301 : 302, ...can.statuses];
  const status = nearest.find((candidate) => can.statuses.includes(candidate)) ?? redirect.status;
  const keepsMethod = (can.keepsMethod && (redirect.keepsMethod || redirect.status >= 307)) || undefined;
  if (status !== redirect.status)
    changed(`has status ${status}${keepsMethod ? ' for a GET' : ''}, not ${redirect.status}`);
  if (redirect.keepsMethod && !keepsMethod) {
    const cause = 'A redirect gave a POST status 307 or 308. It now gives 301 or 302, which clients follow with a GET.';
    fitting.report('default-differs', handler.origin, { cause, explains: 'redirect' });
  }
  if (redirect.dropsQuery) changed('keeps the query');
  if (redirect.dropsTrailingSlash) changed('keeps a final slash');
  return {
    kind: 'redirect',
    status,
    scheme: redirect.scheme,
    host: redirect.host,
    port,
    ...(keepsMethod && { keepsMethod }),
  };
}

/** Nothing if the rule must be closed: with another Host header, it could reach another site of the backend. */
function fitHostRewrite(action: Forward, handler: Handler, fitting: Fitting): Forward | undefined {
  const { title, rewrites: can } = fitting.profile;
  if (!action.host || (can.host && (can.hostSyntax?.test(action.host) ?? true))) return action;
  const cause = `${title} cannot replace the Host header${can.host ? ' with anything but a host name' : ''}.`;
  if (fitting.reportAndMustClose('rewrite-unsupported', handler.origin, { cause })) return undefined;
  return { ...action, host: undefined };
}

/** For a handler that neither serves nor redirects. */
function fitRefusal(handler: Handler, fitting: Fitting): Handler {
  const { kind } = handler.action;
  const { actions } = fitting.profile;
  if (kind === 'no-route') return handler;
  if (kind === 'deny' && actions.includes('deny')) {
    const guards = givesContent(handler.action) ? fitGuards(handler, fitting) : [];
    if (guards === 'must-close') return fitting.close(handler);
    const responseHeaders = 'answer' in handler.action ? fitHeaders(handler, [], fitting).responseHeaders : [];
    return { ...handler, guards, requestHeaders: [], responseHeaders };
  }
  if (givesContent(handler.action)) {
    fitting.report('direct-response-lost', handler.origin);
    return fitting.close(handler);
  }
  const isChanged =
    kind === 'deny' || kind === 'passthrough' || handler.guards.length > 0 || !actions.includes('error');
  // Even a rule with no backend may protect something: an earlier conversion may have closed it.
  return isChanged ? fitting.closeAndReportRefusal(handler) : fitting.close(handler);
}

function fitAnew(handler: Handler, fitting: Fitting): Handler {
  let action: Action | undefined = handler.action;
  if (action.kind !== 'redirect' && !serves(action)) return fitRefusal(handler, fitting);
  if (action.kind === 'passthrough' && !fitting.profile.actions.includes('passthrough')) {
    fitting.report('passthrough-unsupported', handler.origin);
    return fitting.close(handler);
  }
  const guards = fitGuards(handler, fitting);
  const { namespace } = handler.app;
  const fitted = 'backends' in action ? fitBackends(action.backends, handler, fitting) : { backends: [], namespace };
  if (action.kind === 'redirect') action = fitRedirect(action, handler, fitting);
  else if (action.kind === 'forward') action = fitHostRewrite(action, handler, fitting);
  if (guards === 'must-close') return fitting.close(handler);
  if (!action || typeof fitted === 'string') {
    const lessWaived = guards.length < handler.guards.length ? { ...handler, guards } : handler;
    return fitted === 'unsafe' ? fitting.close(lessWaived) : fitting.closeUnwritable(lessWaived);
  }
  const tuned = fitted.backends.map((backend) => fitDefaults(backend, fitting));
  const { backends, requestHeaders, responseHeaders } = fitHeaders(handler, tuned, fitting);
  const app = fitted.namespace === namespace ? handler.app : { ...handler.app, namespace: fitted.namespace };
  if ('backends' in action) action = { ...action, backends };
  return { ...handler, app, guards, action, requestHeaders, responseHeaders };
}

/** A handler that the target can write: as it is, with reported losses, or closed. */
export function fitHandler(handler: Handler, fitting: Fitting): Handler {
  return remember(fitting.fittedForms, handler, () => fitAnew(handler, fitting));
}
