// Hosts, paths and regexes: what a rule matches, and which of two rules wins.

export { withGuards, withRules } from '../analysis/edit-rules.ts';
export { HostMap } from '../analysis/host-map.ts';
export { type PathRule, reducePattern } from '../analysis/reduce-pattern.ts';
export { RuleIndex } from '../analysis/rule-index.ts';
export { siteMap } from '../analysis/simulate/simulator.ts';
export * from '../ir/match.ts';
export * from '../ir/normalisation.ts';
export * from '../ir/ranking.ts';
export * from '../ir/regex/pattern.ts';
export { fromReplacement, toReplacement } from '../ir/regex-replacement.ts';
export * from '../ir/rewrite.ts';
export { fitRewrite } from '../plan/fit-rewrite.ts';
export { mergeListeners } from '../plan/merge.ts';
export { pairSchemes, type SchemePair } from '../plan/scheme-pairs.ts';
