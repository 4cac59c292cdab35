/** Input past these is refused. docs/limits.md explains each one. */
export const limits = {
  fileBytes: 256 * 2 ** 20,
  /** The parser holds one whole document as events, at many times its size. */
  documentBytes: 64 * 2 ** 20,
  /** What is unpacked of a gzip archive, to search it for routes. */
  archiveBytes: 16 * 2 ** 20,
  nesting: 100,
  /** Values that aliases and merge keys may add to one document. */
  aliasExpansion: 1_000_000,
  /** The text that they may add. The factor keeps many small documents from adding up. */
  aliasCharacters: 16 * 2 ** 20,
  aliasFactor: 100,
  /** The text that parameters may add to one Template, and Flux's variables to one object. */
  substitutedCharacters: 16 * 2 ** 20,
  /** Flux and Argo CD objects that deploy each other, and charts that depend on each other. */
  deploymentDepth: 20,
  /** All that those objects deploy in one run, with the Applications that sets generate. */
  deployments: 20_000,
  regexLength: 4096,
  regexInstructions: 20_000,
  /** Automaton steps spent on the regexes of one host before its verdict is `undecided`. */
  regexSteps: 2_000_000,
  /** Combinations of methods, headers and query parameters tried for one host and path. */
  conditionProbes: 20_000,
} as const;
