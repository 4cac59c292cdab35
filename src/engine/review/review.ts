// What a change from one revision to another does to traffic.

import type { Risk } from '../../analysis/verify/mismatch.ts';
import type { Severity } from '../../ir/finding-types.ts';
import type { Input } from '../../source/load/load.ts';
import type { Waiver } from '../../source/settings.ts';
import type { Run } from '../lift.ts';
import { type Finding, fails } from '../report/report.ts';
import type { Example, Undecided, Verdict } from '../report/verification.ts';

export interface RevisionEnvironment {
  readonly name: string;
  /** Each file, overlay or chart. */
  readonly parts: readonly {
    readonly path: string;
    readonly input: Input;
    /** The change alters something that it is made from. */
    readonly isTouched: boolean;
    /** The files that were read for it, or found unreadable. A chart's are not listed. */
    readonly files: readonly string[];
  }[];
}

/** A changed file that may bear on traffic, and that nothing was made from. */
export interface UnreadFile {
  readonly file: string;
  readonly reason: string;
}

export interface Revision {
  readonly environments: readonly RevisionEnvironment[];
  /** With the revision's own settings. */
  readonly run: Run;
}

export interface ChangeExample extends Example {
  /** Only if there are several. */
  readonly environment?: string;
  /** Only if there are several: `A`, or `A -> B` where one is compared with another. */
  readonly dialects?: string;
}

/** The changes that have one cause: the first, and the others in `more`. */
export interface Change extends ChangeExample {
  readonly risk: Risk;
  readonly cause: string;
  /** `opens`: a guard is weakened. `may-open`: that depends on what the author meant. */
  readonly access?: 'opens' | 'may-open';
  readonly more: readonly ChangeExample[];
}

export interface SettingChange {
  readonly key: string;
  readonly before: string;
  readonly after: string;
}

export interface NewWaiver extends Waiver {
  /** A conversion serves the rule without its protection. */
  readonly opensGuard: boolean;
}

export interface OutputChange {
  readonly to: string;
  /** One for each converted object that differs. */
  readonly patches: readonly { readonly object: string; readonly patch: string; readonly isRedacted: boolean }[];
  /** The protections that a waiver now gives up. */
  readonly opened: readonly Finding[];
}

export interface Review {
  readonly verdict: Verdict;
  /** The hosts and wildcards that either side names. */
  readonly hosts: number;
  /** The overlays and releases that the change cannot reach. Their hosts and findings are not counted. */
  readonly unrendered?: number;
  /** What the change touches and could not be read. */
  readonly unanalysed: readonly Undecided[];
  /** The riskiest first. */
  readonly changes: readonly Change[];
  /** What else could not be compared, such as a file that was broken already. */
  readonly undecided: readonly Undecided[];
  /** Hosts that were compared with their new names, as the `hosts` setting gives them. */
  readonly renamed: readonly { readonly before: string; readonly after: string }[];
  /** A finding with a `reason` is waived. */
  readonly findings: Readonly<Record<'introduced' | 'fixed' | 'unchanged', readonly Finding[]>>;
  readonly waivers: readonly NewWaiver[];
  readonly settings: readonly SettingChange[];
  readonly output?: OutputChange;
}

export const unwaived = (findings: readonly Finding[]) => findings.filter(({ reason }) => !reason);

/** No waiver excuses a guard that is weakened. */
export function reviewFails({ changes, findings, output }: Review, threshold: Severity): boolean {
  return (
    changes.some(({ access }) => access === 'opens') ||
    !!output?.opened.length ||
    fails({ findings: unwaived(findings.introduced) }, threshold)
  );
}
