// What a controller refuses, or reads in its own way, though the API server accepts it.

import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Authority, Cluster, Handler, HeaderEdit, Listener, Redirect } from '../../../src/kit/ir.ts';
import { type Field, fieldsAt, hasFieldAt, peek } from '../../../src/kit/manifests.ts';
import type { Condition } from '../../../src/kit/matching.ts';
import { gatewayFindings } from './findings.ts';
import type { Grants } from './grants.ts';

export interface Rejection {
  readonly field: Field;
  readonly cause: string;
}

export interface Surroundings {
  readonly cluster: Cluster;
  readonly grants: Grants;
}

/** A dotted path, in which `*` is every item, and why the controller refuses the field there, if it does. */
export type Check = readonly [path: string, cause: (field: Field, around: Surroundings) => string | false | undefined];

export interface Strictness {
  /** From a route's rule. Its requests fail. */
  readonly rule: readonly Check[];
  /** From a route's rule. It is left out, and its requests go to the next that matches. */
  readonly dropped: readonly Check[];
  /** From a backendRef. Its share of the requests fails. */
  readonly backend: readonly Check[];
  /** From a listener. It is not served. */
  readonly listener: readonly Check[];
  /** From a policy's spec, by kind. The requests of its routes fail. */
  readonly policies: Readonly<Record<string, readonly Check[]>>;
  /** A CA that it finds where the standard does not look. */
  authority(reference: Field, cluster: Cluster): Authority | undefined;
  /** Where a redirect really sends a client of this listener. */
  redirect(written: Redirect, listener: Pick<Listener, 'port' | 'scheme'>): Redirect;
  /** Whether ReplacePrefixMatch on a prefix such as `/api/` leaves the path `/api` as it is. */
  keepsBarePrefix(prefix: string, replacement: string): boolean;
  /** Whether a rule's header edits come after those of its backends. */
  readonly ruleEditsLast: boolean;
  /** What its policies add to the matches of a rule. */
  conditions(handler: Handler): Condition[];
  /** The edits of one header filter that it makes, in its order. */
  headerEdits(written: readonly HeaderEdit[]): HeaderEdit[];
}

/** Reports the first failed check, and gives its cause. */
export function rejects(start: Field, checks: readonly Check[] | undefined, context: LiftContext, grants: Grants) {
  const rejection = rejectionOf(start, checks, { cluster: context.cluster, grants });
  if (rejection) context.report(gatewayFindings['controller-rejects'], rejection.field, { cause: rejection.cause });
  return rejection?.cause;
}

/** The first failed check. Checks look at a copy, so what they read does not count as carried. */
export function rejectionOf(start: Field, checks: readonly Check[] = [], around: Surroundings): Rejection | undefined {
  const due = checks.filter(([path]) => hasFieldAt(start, path));
  const find = (root: Field) => {
    const copy = start.path.reduce<Field | undefined>(
      (field, key) => (typeof key === 'number' ? field?.items()[key] : field?.get(key)),
      root,
    );
    for (const [path, causeOf] of due) {
      for (const field of copy ? fieldsAt(copy, path) : []) {
        const cause = causeOf(field, around);
        if (cause) return { field, cause };
      }
    }
    return undefined;
  };
  return due.length > 0 ? peek(start.manifest, find) : undefined;
}
