// Traefik turns the objects of all its providers into routers, and tries them by priority.

import { type JsonObject, uniqueBy } from '../../../src/kit/base.ts';
import type { Action, Site } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { hostKey } from '../../../src/kit/matching.ts';
import type { EntryPoint } from '../controller/installation.ts';
import type { Destination } from '../middlewares/chain.ts';
import type { Step } from '../middlewares/step.ts';
import type { ReadRule } from '../rules/read.ts';
import type { Term } from '../rules/terms.ts';
import type { Pool } from './backends.ts';
import type { Reference, Scope } from './objects.ts';

/** On equal priority the first wins: https://github.com/traefik/traefik/blob/v3.7.1/pkg/config/static/static_config.go */
export const providers = ['gateway', 'crd', 'ingress'] as const;

export interface RouterTls {
  readonly origin: Field;
  readonly options?: Reference;
  /** `certResolver` and `domains`. */
  readonly resolver?: JsonObject;
}

export interface Router extends Destination, ReadRule {
  readonly origin: Field;
  readonly provider: (typeof providers)[number];
  readonly scope: Scope;
  readonly priority: number;
  readonly steps: readonly Step[];
  /** By name, or none for the default ones. A Gateway's listener has found its own. */
  readonly entryPoints: readonly (string | EntryPoint)[];
  readonly tls?: RouterTls;
  /** The certificates that its object adds to Traefik's store. */
  readonly sites?: readonly Site[];
  readonly className?: { readonly name?: string; readonly origin?: Field };
  readonly via?: string;
}

export function actionOf({ backends }: Pool, kind: 'forward' | 'passthrough' = 'forward'): Action {
  return backends.length > 0 ? { kind, backends } : { kind: 'error' };
}

export const hostsOfTerms = (terms: readonly Term[]) =>
  uniqueBy(
    terms.map(({ match }) => match.host),
    hostKey,
  );
