import { sameEndpoint } from '../ir/endpoints.ts';
import { lackingGuards } from '../ir/guards.ts';
import { type Action, backendsOf, isUpgrade, isUsable, type Rule, serves } from '../ir/model.ts';

const refusesAll = ({ handler: { action } }: Rule) => action.kind !== 'redirect' && !serves(action);

/** Whether every guard holds if a request that was meant for `rule` goes to `taker`. */
export function isSafeLoss(rule: Rule, taker: Rule): boolean {
  if (refusesAll(taker) || isUpgrade(taker)) return true;
  if (refusesAll(rule) || isUpgrade(rule)) return false;
  return lackingGuards(rule.handler.guards, taker.handler.guards).length === 0;
}

/** Such a redirect serves nothing, so the guards that count are those that the request then meets on HTTPS. */
export function redirectsToOwnHttps(action: Action): boolean {
  return action.kind === 'redirect' && action.scheme === 'https' && !action.host;
}

/** Whether `b` may serve from pods that `a` names. */
export const shareBackend = (a: Rule, b: Rule) =>
  backendsOf(a.handler.action).some((backend) =>
    backendsOf(b.handler.action).some((other) => isUsable(other) && sameEndpoint(backend, other) !== false),
  );

/**
 * If `taker` gets a plain HTTP request from `plain`: the rule that kept that URL or that backend to HTTPS.
 * `secure` finds what took the same request over HTTPS.
 */
export function securedBy(plain: Rule | undefined, taker: Rule, secure: () => Rule | undefined): Rule | undefined {
  if (!serves(taker.handler.action) || (plain && shareBackend(plain, taker))) return undefined;
  const action = plain?.handler.action;
  const twin = secure();
  if (action?.kind === 'redirect') return redirectsToOwnHttps(action) ? (twin ?? plain) : undefined;
  const wasHttpsOnly = twin && serves(twin.handler.action) && (!action || !serves(action) || shareBackend(twin, taker));
  return wasHttpsOnly ? twin : undefined;
}
