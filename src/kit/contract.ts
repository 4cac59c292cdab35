import type * as z from 'zod';
import { UsageError } from '../base/errors.ts';
import { suggestion } from '../base/text.ts';
import type { FindingType } from '../ir/finding-types.ts';
import type { Model } from '../ir/model.ts';
import type { Platform } from '../plan/platform.ts';
import type { Row } from '../plan/rows.ts';
import type { Target } from '../plan/target.ts';
import type { Bundle } from '../source/bundle.ts';
import type { Field } from '../source/field.ts';
import type { Kind } from '../source/kinds.ts';
import type { Manifest } from '../source/manifest.ts';
import type { LiftContext } from './lift-context.ts';

/**
 * How sure a dialect is that an object is its own. `certain` goes by the object's kind or class, and `marked` by its
 * annotations. A `possible` object goes to a dialect that is sure of another object in the input, and otherwise to the
 * one that says `fallback`. `conceivable` only puts the dialect's name in the report.
 */
export type Recognition = 'certain' | 'marked' | 'possible' | 'conceivable' | 'fallback';

export interface Dialect {
  /** For `--from`, `--to` and its section of the settings. */
  readonly name: string;
  readonly title: string;
  /** Every kind that it reads, besides Services, workloads, Secrets and ConfigMaps. */
  readonly kinds: readonly Kind[];
  /** It is a standard that many controllers implement, so nobody knows which annotations theirs reads. */
  readonly isGeneric?: boolean;
  /** Found in the text of its controller's own workload, Service and ConfigMap. */
  readonly controllerMarks?: RegExp;
  /** The keys of its controller's annotations, which are never copied to the output as mere metadata. */
  readonly annotations?: RegExp;
  readonly settings?: z.ZodObject;
  /** The setting for the domain under which a cluster makes up hosts, and the label that it would give an object. */
  readonly clusterDomain?: { readonly setting: string; labelOf(manifest: Manifest): string | undefined };
  /** Every field and annotation that is a trait or a guard. A target's profile has those of its class and version. */
  readonly table: readonly Row[];
  /** What its platform is to the objects beside the routes. */
  readonly platform: Platform;
  /** Its own findings. The shared ones need no listing. */
  readonly findings: readonly FindingType[];
  /** Asked about each route, balancer and policy of its `kinds`. One that no dialect claims is open to all of them. */
  recognise(object: Field, bundle: Bundle): Recognition | undefined;
  lift(context: LiftContext): Model;
  /** Absent when the dialect is only read. */
  readonly target?: Target;
  /**
   * Other controllers that serve the same objects in their own way. One is read only where the user names it, and is
   * never converted. It shares the dialect's settings and findings.
   */
  readonly variants?: readonly Dialect[];
}

/** The dialect of which `name` is a variant. */
export function originalOf(dialects: readonly Dialect[], name: string | undefined): Dialect | undefined {
  return dialects.find(({ variants }) => variants?.some((variant) => variant.name === name));
}

export function findDialect(dialects: readonly Dialect[], name: string): Dialect {
  const found = dialects.flatMap((dialect) => [dialect, ...(dialect.variants ?? [])]).find((one) => one.name === name);
  if (found) return found;
  const names = dialects.map((dialect) => dialect.name);
  throw new UsageError(`Unknown dialect "${name}".${suggestion(name, names)} The dialects are ${names.join(', ')}.`);
}
