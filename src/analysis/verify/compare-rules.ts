import { sameData } from '../../base/json.ts';
import { type Action, givesContent, type Handler, type Redirect, type Rule, serves } from '../../ir/model.ts';
import { quotePattern, samePattern } from '../../ir/regex/pattern.ts';
import { applyRewrite, type Rewrite } from '../../ir/rewrite.ts';
import { redirectLocation } from '../simulate/outcome.ts';
import type { Probe } from '../simulate/request.ts';
import { redirectsToOwnHttps } from '../strictness.ts';
import { compareBackends, editKeys } from './compare-backends.ts';
import { compareGuards } from './compare-guards.ts';
import { type Circumstances, type Mismatch, type Observations, targetChanged } from './mismatch.ts';
import { differingExtras } from './unmodelled.ts';

function effectOf(handler: Handler | undefined): Action['kind'] {
  if (!handler) return 'no-route';
  return 'backends' in handler.action && !serves(handler.action) ? 'error' : handler.action.kind;
}

const isServed = (effect: Action['kind']) => effect === 'forward' || effect === 'passthrough';

function changeOfEffect(was: Action['kind'], is: Action['kind']): Mismatch {
  const aspect = was === 'no-route' ? 'exposed' : 'routing';
  if (is === 'redirect') return targetChanged(aspect, 'Requests are now redirected.');
  if (!isServed(is)) {
    if (isServed(was) || was === 'redirect')
      return { risk: 'traffic-dropped', aspect, cause: 'Requests that were answered now fail.' };
    return { risk: 'tuning', aspect: 'refusal', cause: 'Requests that failed now fail in another way.' };
  }
  if (was === 'deny')
    return { risk: 'guard-removed', aspect: 'guard', cause: 'Requests that were refused are now served.' };
  if (was === 'passthrough')
    return { risk: 'tls-weakened', aspect: 'tls', cause: 'TLS that reached the backend is now terminated.' };
  if (was === 'forward') return targetChanged(aspect, 'TLS that was terminated now reaches the backend.');
  if (was === 'redirect') return targetChanged(aspect, 'Requests that were redirected are now served.');
  const cause = `Requests that ${was === 'error' ? 'met a closed rule' : 'matched nothing'} are now served.`;
  return { risk: 'newly-exposed', aspect, cause };
}

const answerOf = (handler: Handler | undefined) =>
  handler?.action.kind === 'deny' ? handler.action.answer : undefined;

/** For two handlers that neither serve nor redirect, of which at least one gives content. */
function changeOfContent(before: Handler | undefined, after: Handler | undefined): Mismatch[] {
  if (!before || !givesContent(before.action))
    return [
      targetChanged(
        effectOf(before) === 'no-route' ? 'exposed' : 'routing',
        'The proxy now answers requests that failed.',
      ),
    ];
  if (!after || !givesContent(after.action)) return [changeOfEffect('redirect', 'error')];
  if (!sameData(answerOf(before), answerOf(after)))
    return [targetChanged('routing', 'The proxy gives another answer.')];
  const isSame = sameData(editKeys(before.responseHeaders), editKeys(after.responseHeaders));
  return isSame ? [] : [targetChanged('headers', 'Response headers are edited differently.')];
}

/** What differs for every request that these two handlers take. */
export function compareHandlers(
  before: Handler | undefined,
  after: Handler | undefined,
  around: Circumstances,
): Observations {
  const seen: Observations = { mismatches: [], uncertainties: [], unmodelled: [] };
  const [was, is] = [effectOf(before), effectOf(after)];
  const [gave, gives] = [before, after].map((handler) => !!handler && givesContent(handler.action));
  if ((gave || gives) && ![was, is].some((effect) => isServed(effect) || effect === 'redirect'))
    seen.mismatches.push(...changeOfContent(before, after));
  else if (was !== is || !sameData(answerOf(before), answerOf(after))) seen.mismatches.push(changeOfEffect(was, is));
  if (!before || !after) return seen;
  const guardsMatter =
    (gave && gives) || (was !== 'no-route' && was !== 'deny' && (isServed(is) || (is === 'redirect' && was === is)));
  // Where nothing was served or guarded, a new guard takes nothing away.
  const newGuardsCount = isServed(was) || was === is || before.guards.length > 0;
  if (guardsMatter) compareGuards(before.guards, newGuardsCount ? after.guards : [], seen, around.exposure);
  if (was === is) seen.unmodelled.push(...differingExtras(before.extras, after.extras, around.isOneDialect));
  if (redirectsToOwnHttps(after.action)) {
    const cause = 'Clients that a guard refused are now redirected to HTTPS first.';
    for (const [at, mismatch] of seen.mismatches.entries())
      if (mismatch.risk === 'guard-removed')
        seen.mismatches[at] = { ...mismatch, risk: 'tuning', aspect: 'refusal', cause };
  }
  if (was === 'error' && is === 'error' && (before.guards.length === 0) !== (after.guards.length === 0))
    seen.mismatches.push(changeOfEffect('deny', is));
  if (was !== is || !isServed(is)) return seen;
  compareBackends(before, after, around, seen);
  const hosts = { before: hostSent(before), after: hostSent(after) };
  if (hosts.before !== hosts.after)
    seen.mismatches.push(targetChanged('headers', 'The backend gets another Host header.', hosts));
  return seen;
}

const hostSent = ({ action }: Handler) => (action.kind === 'forward' && action.host) || 'as sent';
const otherPath = targetChanged('path', 'The backend gets another path.');
const otherRedirect = targetChanged('redirect', 'The redirect has another status or location.');
const otherRedirectForm: Mismatch = {
  risk: 'tuning',
  aspect: 'redirect',
  cause: "The platform's own redirect has another status, or treats a final slash differently.",
};

const otherStatusForPost: Mismatch = {
  risk: 'tuning',
  aspect: 'redirect',
  cause: 'The redirect has another status for methods other than GET.',
};

/** What differs for this one request. */
export function compareResults(before: Rule, after: Rule, probe: Probe): Mismatch | undefined {
  const [old, now] = [before.handler.action, after.handler.action];
  const samePath = applyRewrite(before.rewrite, probe.path) === applyRewrite(after.rewrite, probe.path);
  if (old.kind === 'forward' && now.kind === 'forward')
    return samePath || !serves(old) || !serves(now) ? undefined : otherPath;
  if (old.kind !== 'redirect' || now.kind !== 'redirect') return undefined;
  if (old.status === now.status && redirectLocation(old, before, probe) === redirectLocation(now, after, probe))
    return !old.keepsMethod === !now.keepsMethod ? undefined : otherStatusForPost;
  const placeOf = (redirect: Redirect, rule: Rule) =>
    redirectLocation({ ...redirect, dropsTrailingSlash: false }, rule, probe);
  if (old.isBuiltIn && placeOf(old, before) === placeOf(now, after)) return otherRedirectForm;
  return samePath ? otherRedirect : { ...otherRedirect, aspect: 'path' };
}

/** Every path of its rule starts with what a prefix rewrite strips, so case makes no difference there. */
function asRegex(rewrite: Rewrite | undefined): Rewrite | undefined {
  if (rewrite?.kind !== 'prefix' || rewrite.decodesRest || rewrite.insert.includes('$')) return rewrite;
  const pattern = `(?i)${quotePattern(rewrite.strip)}${rewrite.swallowsSlash ? '/?' : ''}(.*)`;
  return { kind: 'regex', pattern, template: `${rewrite.insert}$1` };
}

/** A few sample paths prove two fixed paths or prefixes equal, but not two regexes. */
export function rewritesAreComparable({ rewrite: old, match }: Rule, { rewrite: now, match: other }: Rule): boolean {
  if ((old?.kind !== 'regex' && now?.kind !== 'regex') || match.path.kind === 'exact' || other.path.kind === 'exact')
    return true;
  const [a, b] = [asRegex(old), asRegex(now)];
  if (a?.kind !== 'regex' || b?.kind !== 'regex' || a.everyMatch !== b.everyMatch) return false;
  return a.template === b.template && samePattern(a.pattern, b.pattern);
}
