// Takes a router's requests through its steps, and gives the rules that say where they end.

import { canonicalJson, remember, uniqueBy } from '../../../src/kit/base.ts';
import {
  type Action,
  type Guard,
  guardKey,
  type Handler,
  overlaid,
  type Rule,
  type Traits,
} from '../../../src/kit/ir.ts';
import type { Match } from '../../../src/kit/matching.ts';
import { tuningMiddleware } from '../extras.ts';
import { realAddress } from '../services.ts';
import { inSequence } from './sequence.ts';
import type { Piece, Place, Step } from './step.ts';

/** What a router does with the requests that pass all its steps. */
export type Destination = Pick<Handler, 'origin' | 'app' | 'action' | 'guards' | 'extras'>;

interface Way extends Piece {
  /** How many steps it took. */
  readonly taken: number;
  /** The steps that changed its path. */
  readonly rewrittenAt: readonly number[];
  readonly unmodelled: readonly Guard[];
}

/** Each step may split every piece. */
const mostPieces = 64;

function waysOf(start: Piece, steps: readonly Step[], place: Place): Way[] {
  let ways: Way[] = [{ ...start, taken: 0, rewrittenAt: [], unmodelled: [] }];
  for (const { route, otherwise } of steps) {
    const hasRoom = ways.length < mostPieces;
    ways = ways.flatMap((way) => {
      if (way.redirect) return way;
      const next = { ...way, taken: way.taken + 1 };
      const pieces = route && (hasRoom || !otherwise) ? route(next, place) : undefined;
      if (pieces)
        return pieces.map((piece) => ({
          ...next,
          ...piece,
          ...(piece.rewrite !== way.rewrite && { rewrittenAt: [...way.rewrittenAt, way.taken] }),
        }));
      return otherwise ? { ...next, unmodelled: [...way.unmodelled, otherwise] } : next;
    });
  }
  return ways;
}

export class Chain {
  private readonly handlers = new Map<string, Handler>();

  constructor(
    private readonly steps: readonly Step[],
    private readonly destination: Destination,
  ) {}

  rules(match: Match, place: Place, guards: readonly Guard[] = []): Rule[] {
    const isSecure = place.scheme === 'https' && this.steps.some(({ secureHeaders }) => secureHeaders?.length);
    return waysOf({ match }, this.steps, place).map((way) => {
      const { redirect, stripped, taken, rewrittenAt, unmodelled } = way;
      const steps = redirect ? this.steps.slice(0, taken) : inSequence(this.steps, rewrittenAt, place.scheme);
      const all = [...guards, ...steps.flatMap((step) => step.guards ?? []), ...unmodelled];
      const marks = steps.flatMap(({ extras = [] }) => extras.map(({ name, value }) => [name, value]));
      const key = canonicalJson([redirect, stripped?.value, taken, isSecure, marks, all.map(guardKey)]);
      const handler = remember(this.handlers, key, () => this.handlerOf(way, steps, isSecure, all));
      return { match: way.match, rewrite: way.rewrite, handler };
    });
  }

  private handlerOf(
    { redirect, stripped }: Way,
    steps: readonly Step[],
    isSecure: boolean,
    passed: readonly Guard[],
  ): Handler {
    const { origin, app, guards, extras } = this.destination;
    const action = redirect ?? this.actionAfter(steps);
    const forwards = action.kind === 'forward';
    const all = [...passed, ...(redirect ? [] : guards)];
    return {
      origin,
      app,
      action,
      guards: uniqueBy(all, guardKey),
      requestHeaders: forwards
        ? [
            { ...realAddress, origin },
            ...(stripped ? [stripped] : []),
            ...steps.flatMap((step) => step.requestHeaders ?? []),
          ]
        : [],
      // A response passes the steps from the last to the first.
      responseHeaders: steps
        .toReversed()
        .flatMap((step) => [...((isSecure && step.secureHeaders) || []), ...(step.responseHeaders ?? [])]),
      extras: [
        ...extras,
        ...steps.flatMap((step) => step.extras ?? []).filter(({ type }) => !redirect || type !== tuningMiddleware),
      ],
    };
  }

  private actionAfter(steps: readonly Step[]): Action {
    const { action } = this.destination;
    if (action.kind !== 'forward') return action;
    const traits = steps.reduceRight<Traits>((held, step) => overlaid(held, step.traits ?? {}), {});
    const backends = action.backends.map((backend) => ({ ...backend, traits: overlaid(backend.traits, traits) }));
    return { ...action, backends, host: steps.findLast(({ host }) => host)?.host ?? action.host };
  }
}
