// Other spellings of a guarded path, which one side takes for that path and the other may not.

import { subtract } from '../../ir/addresses.ts';
import { allowedAddresses, lackingGuards } from '../../ir/guards.ts';
import { type PathMatch, pathContains, pathPattern } from '../../ir/match.ts';
import { type Rule, serves } from '../../ir/model.ts';
import { type Normalisation, normalise, spellingsOf } from '../../ir/normalisation.ts';
import { pathAlphabet, witnesses } from '../../ir/regex/witnesses.ts';
import type { HostRules } from '../rule-index.ts';
import { shareBackend } from '../strictness.ts';

/** A spelling such as `//admin`, which the source normalises and gives to the guarded rule for `/admin`. */
export interface Bypass {
  readonly guarded: Rule;
  readonly path: string;
  /** The guarded rule, if only some methods, headers or queries reach it. */
  readonly conditions: readonly Rule[];
}

/** All that an application might do to a path. */
export const fullNormalisation: Normalisation = {
  mergesSlashes: true,
  resolvesDots: true,
  decodesUnreserved: true,
  escapedSlash: 'decoded',
  forwardsNormalForm: true,
};

export function samplePath(path: PathMatch): string | undefined {
  if (path.kind !== 'regex') return path.value === '/' ? '/x' : path.value;
  return witnesses([pathPattern(path)], pathAlphabet, '/').found.find(({ matched }) => matched.length > 0)?.text;
}

const hidesPath = ({ handler: { action } }: Rule) => action.kind === 'deny' && !!action.hidesPath;

export const isGuarded = (rule: Rule) => rule.handler.guards.length > 0 || hidesPath(rule);

/** Whether `open` serves the pods behind `guarded`, to someone whom `guarded` refuses. */
export function reachesUnguarded(guarded: Rule, open: Rule): boolean {
  if (hidesPath(guarded)) return serves(open.handler.action) && !pathContains(guarded.match.path, open.match.path);
  return serves(open.handler.action) && shareBackend(guarded, open) && lacksGuardOf(guarded, open);
}

export function lacksGuardOf(guarded: Rule, open: Rule): boolean {
  const [held, others] = [guarded.handler.guards, open.handler.guards];
  const isLacking = lackingGuards(held, others).some(({ kind }) => kind !== 'address' && kind !== 'trusted-proxy');
  return isLacking || subtract(allowedAddresses(others), allowedAddresses(held)).length > 0;
}

/**
 * For the rules of one host and port, the spellings that the platform takes for a guarded path. Where its normalisation is
 * not known, any of them may be. `widened` gives the rules that take more paths on the later side, and so more spellings.
 */
export function guardedSpellings(
  host: HostRules,
  normalisation: Normalisation | undefined,
  widened: (rules: readonly Rule[]) => readonly Rule[],
): Bypass[] {
  const rules = host.all;
  const guardedRules = rules.filter(isGuarded);
  if (guardedRules.length === 0) return [];
  const wins = (rule: Rule, path: string) =>
    host.forPath(path).find((other) => other === rule || other.match.conditions.length === 0) === rule;
  const prefixes = [...rules.filter(({ match }) => match.path.kind !== 'exact'), ...widened(rules)].filter(
    ({ handler }) => serves(handler.action),
  );
  return guardedRules.flatMap((guarded) => {
    const open = prefixes.filter((rule) => reachesUnguarded(guarded, rule));
    const sample = open.length > 0 ? samplePath(guarded.match.path) : undefined;
    if (sample === undefined) return [];
    const spellings = new Set(open.flatMap(({ match }) => spellingsOf(sample, samplePath(match.path))));
    const conditions = guarded.match.conditions.length > 0 ? [guarded] : [];
    const asRead = (path: string) => finalPath(path, normalisation ?? fullNormalisation);
    return [...spellings].flatMap((path) =>
      asRead(path) !== path && wins(guarded, asRead(path)) ? { guarded, path, conditions } : [],
    );
  });
}

/** The path that a platform matches in the end, after any redirect of its own. */
export function finalPath(path: string, normalisation: Normalisation | undefined): string {
  const redirects = normalisation?.escapedSlash === 'redirected';
  return normalise(path, redirects ? { ...normalisation, escapedSlash: 'decoded' } : normalisation);
}
