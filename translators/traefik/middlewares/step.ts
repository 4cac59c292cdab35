// A router's middlewares are steps, which a request takes in order.

import type { Guard, HeaderEdit, Redirect, Scheme } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import type { Match, Rewrite } from '../../../src/kit/matching.ts';
import type { Meaning } from '../../../src/kit/tables.ts';
import type { Rejection } from '../../shared/gateway/strictness.ts';
import { vocabulary } from '../api.ts';

/** Where a request arrived. */
export interface Place {
  readonly scheme: Scheme;
  readonly port: number;
}

/** Some of a rule's requests, and what the steps so far have made of them. */
export interface Piece {
  readonly match: Match;
  readonly rewrite?: Rewrite;
  /** They take no further step. */
  readonly redirect?: Redirect;
  /** The X-Forwarded-Prefix that stripPrefix adds. */
  readonly stripped?: HeaderEdit;
}

export interface Step extends Meaning {
  readonly requestHeaders?: readonly HeaderEdit[];
  readonly responseHeaders?: readonly HeaderEdit[];
  /** For responses over TLS. */
  readonly secureHeaders?: readonly HeaderEdit[];
  readonly host?: string;
  /** The `middlewares` option that names it, if an entry point does. */
  readonly entryPointList?: { readonly value: string; readonly origin: Field };
  /** Why Traefik drops a router that has it. */
  readonly problem?: Rejection;
  /** The first piece that matches counts. Nothing if the IR cannot say what it does to this one. */
  route?(piece: Piece, place: Place): readonly Piece[] | undefined;
  /** What stands for it then. */
  readonly otherwise?: Guard;
}

/** A middleware that the IR cannot hold, and that may guard. Traefik gets it back as it was written. */
export function opaqueMiddleware(origin: Field, needsLogin?: boolean): Guard {
  const spec = { [origin.key]: origin.raw() };
  // A Secret is looked for beside the Middleware. Any other means the same in every namespace.
  const value = /secret/i.test(JSON.stringify(spec)) ? { spec, namespace: origin.manifest.namespace } : { spec };
  return { kind: 'opaque', origin, vocabulary, name: `${origin.key} middleware`, value, needsLogin };
}

export const refused = (field: Field, cause: string): Step => ({ problem: { field, cause } });
