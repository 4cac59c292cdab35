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
import type { Piece, Place, Step } from './step.ts';

/** What a router does with the requests that pass all its steps. */
export type Destination = Pick<Handler, 'origin' | 'app' | 'action' | 'guards' | 'extras'>;

interface Way extends Piece {
  /** How many steps it took. */
  readonly taken: number;
  readonly unmodelled: readonly Guard[];
}

/** Each step may split every piece. */
const mostPieces = 64;

function waysOf(start: Piece, steps: readonly Step[], place: Place): Way[] {
  let ways: Way[] = [{ ...start, taken: 0, unmodelled: [] }];
  for (const { route, otherwise } of steps) {
    const hasRoom = ways.length < mostPieces;
    ways = ways.flatMap((way) => {
      if (way.redirect) return way;
      const next = { ...way, taken: way.taken + 1 };
      const pieces = route && (hasRoom || !otherwise) ? route(next, place) : undefined;
      if (pieces) return pieces.map((piece) => ({ ...next, ...piece }));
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
      const { redirect, stripped, taken, unmodelled } = way;
      const key = canonicalJson([redirect, stripped?.value, taken, isSecure, [...guards, ...unmodelled].map(guardKey)]);
      const handler = remember(this.handlers, key, () => this.handlerOf(way, isSecure, guards));
      return { match: way.match, rewrite: way.rewrite, handler };
    });
  }

  private handlerOf(
    { redirect, stripped, taken, unmodelled }: Way,
    isSecure: boolean,
    first: readonly Guard[],
  ): Handler {
    const { origin, app, guards, extras } = this.destination;
    const steps = this.steps.slice(0, taken);
    const action = redirect ?? this.actionAfter(steps);
    const forwards = action.kind === 'forward';
    const all = [...first, ...steps.flatMap((step) => step.guards ?? []), ...unmodelled, ...(redirect ? [] : guards)];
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
        .flatMap((step) => [...(step.responseHeaders ?? []), ...((isSecure && step.secureHeaders) || [])]),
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
