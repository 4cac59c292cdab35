// What a rewrite rule set does to the requests of one host and path.
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Guard, type HeaderEdit, literalValue } from '../../src/kit/ir.ts';
import { type LiteralPath, pathContains, type Rewrite, reducePattern } from '../../src/kit/matching.ts';
import {
  type Address,
  fromStart,
  holdsAt,
  holdsOn,
  isOnPath,
  type Piece,
  piecesOf,
  type RewriteCondition,
} from './rewrite-conditions.ts';
import { hasVariable } from './rewrite-values.ts';
import { type RewriteRule, type RewriteSet, rewriteGuard } from './rewrites.ts';

export interface Effects {
  readonly path: LiteralPath;
  readonly requestHeaders: HeaderEdit[];
  readonly responseHeaders: HeaderEdit[];
  readonly guards: Guard[];
  host?: string;
  rewrite?: Rewrite;
  /** How many rules may give it a new path. */
  newPaths: number;
}

/** As a prefix rewrite or a fixed path, which more targets have, if the pattern matches all the path from its start. */
function simplest(pattern: string, template: string, path: LiteralPath): Rewrite | undefined {
  const plain = reducePattern(fromStart(pattern), template).find(
    (rule) => rule.path.kind !== 'regex' && pathContains(rule.path, path),
  );
  return plain ? plain.rewrite : { kind: 'regex', pattern, template };
}

/** The rewrite, or why the IR has none for it. `open` are the conditions that hold for only some of the requests. */
function newPath(
  { conditions, path: written = '' }: RewriteRule,
  open: readonly RewriteCondition[],
  path: LiteralPath,
): Rewrite | string | undefined {
  if (open.length === 0 && !hasVariable(written)) return { kind: 'full', path: written };
  const [only, other] = conditions.filter(isOnPath);
  const template = written.replace(/\{var_uri_path_([1-9])\}/g, '$$$1');
  const isPlain = !other && open.every(isOnPath) && !written.includes('$') && !hasVariable(template);
  return only?.pattern && !only.negate && isPlain
    ? simplest(only.pattern, template, path)
    : 'The new path depends on more than one RE2 pattern for the old.';
}

function apply(rule: RewriteRule, open: readonly RewriteCondition[], effects: Effects, context: LiftContext): void {
  const { origin, name, request, response } = rule;
  const unknown = (cause: string) =>
    effects.guards.push(rewriteGuard(origin, name, `It is a rewrite that may protect the backend. ${cause}`));
  if (rule.obstacle) unknown(rule.obstacle);
  else if (rule.path && ++effects.newPaths === 1) {
    const rewrite = newPath(rule, open, effects.path);
    if (typeof rewrite === 'string') unknown(rewrite);
    else effects.rewrite = rewrite;
  }
  if (open.length > 0) {
    if (request.length > 0) unknown("It edits a request's headers under a condition.");
    const cause = "It edits a response's headers under a condition.";
    if (response.length > 0) context.report(inputFindings['field-not-carried'], origin, { cause });
    return;
  }
  for (const edit of response) effects.responseHeaders.push(edit);
  for (const edit of request) {
    if (edit.name.toLowerCase() !== 'host') effects.requestHeaders.push(edit);
    else if (literalValue(edit)) effects.host = literalValue(edit);
    else unknown('It computes the Host header.');
  }
}

/** Equal for the addresses at which a set does the same. */
export function effectsKey(set: RewriteSet | undefined, address: Address): string {
  return String(set?.rules.flatMap(({ conditions }) => conditions.map((condition) => holdsAt(address, condition))));
}

/** For each piece of the path, in the order to try them. */
export function effectsOf(
  set: RewriteSet | undefined,
  address: Address,
  path: LiteralPath,
  context: LiftContext,
): Effects[] {
  const live = (set?.rules ?? []).filter(({ conditions }) =>
    conditions.every((condition) => holdsAt(address, condition) !== false),
  );
  const on = (piece: Piece) => {
    const guards = [...(set?.guards ?? [])];
    const effects: Effects = { path: piece.path, requestHeaders: [], responseHeaders: [], guards, newPaths: 0 };
    for (const rule of live) {
      const results = rule.conditions.map((condition) => holdsAt(address, condition) ?? holdsOn(piece, condition));
      const open = rule.conditions.filter((_, index) => results[index] === undefined);
      if (!results.includes(false)) apply(rule, open, effects, context);
    }
    if (effects.newPaths > 1 && set?.clash) guards.push(set.clash);
    return effects;
  };
  const conditions = live.flatMap((rule) => rule.conditions);
  return piecesOf(path, conditions).map(on);
}
