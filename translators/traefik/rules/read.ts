// Reads a rule in the syntax that applies to it.

import { unique } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { isDnsName, parseHost } from '../../../src/kit/matching.ts';
import { traefikFindings } from '../findings.ts';
import { type Alternatives, InvalidRule, type Matcher, parseRule, UnmodelledRule } from './parse.ts';
import { everything, type Syntax, type Term, termsOf } from './terms.ts';

export interface ReadRule {
  readonly terms: readonly Term[];
  /** Why Traefik refuses it. `terms` then cover what it seems to be meant for. */
  readonly problem?: string;
  /** It was not understood, and `terms` cover all that it might match. */
  readonly isUnmodelled?: boolean;
}

/** The hosts that a rule names, or any host if it may take others. */
function cover(rule: string, mayTakeOthers: boolean): Term[] {
  const lists = Array.from(rule.matchAll(/Host(?:SNI)?\s*\(([^()]*)\)/gi), ([, list = '']) => list.toLowerCase());
  const names = lists.flatMap((list) => list.split(/[\s,`"']+/).filter(Boolean));
  const hosts = unique(names).filter((name) => isDnsName(name.replace(/^\*\./, '')));
  if (lists.length === 0 || mayTakeOthers) return [{ match: everything, except: [] }];
  return hosts.map((name) => ({ match: { ...everything, host: parseHost(name, 'one-label') }, except: [] }));
}

const hasTemplate = ({ name, values }: Matcher) =>
  /^(?:path|pathprefix|host(?:sni)?regexp)$/.test(name) &&
  values.some((value) => /(?<![\\$])\{[a-z_]\w*[:}]/i.test(value));

const hasV2Query = ({ name, values }: Matcher) => name === 'query' && values.every((value) => value.includes('='));

/** Where the input does not show the syntax, a rule that v3 refuses, or would read against its sense, is v2's. */
function inLikelySyntax(alternatives: Alternatives, isTcp: boolean, assumeV2: () => void): Term[] {
  try {
    if (!alternatives.flat().some((matcher) => hasTemplate(matcher) || hasV2Query(matcher)))
      return termsOf(alternatives, 'v3', isTcp);
  } catch (error) {
    if (!(error instanceof InvalidRule)) throw error;
  }
  const terms = termsOf(alternatives, 'v2', isTcp);
  assumeV2();
  return terms;
}

export function readRule(rule: string, origin: Field, syntax: Syntax | undefined, context: LiftContext): ReadRule {
  const isTcp = origin.manifest.kind === 'IngressRouteTCP';
  let alternatives: Alternatives | undefined;
  try {
    alternatives = parseRule(rule);
    const assumeV2 = () => context.report(traefikFindings['rule-syntax-v2'], origin);
    return { terms: syntax ? termsOf(alternatives, syntax, isTcp) : inLikelySyntax(alternatives, isTcp, assumeV2) };
  } catch (error) {
    if (error instanceof InvalidRule) return { terms: cover(rule, false), problem: error.message };
    if (!(error instanceof UnmodelledRule)) throw error;
    const cause = `${error.message} All that it might match is read as refused.`;
    context.report(traefikFindings['rule-not-modelled'], origin, { cause, detail: rule.slice(0, 200) });
    const namesHost = ({ name, isNegated }: Matcher) => !isNegated && /^host(?:sni)?$/.test(name);
    return { terms: cover(rule, !alternatives?.every((matchers) => matchers.some(namesHost))), isUnmodelled: true };
  }
}

/** The priority of a router that has none. */
export const lengthOf = (rule: string) => Buffer.byteLength(rule);
