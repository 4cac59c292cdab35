import { compareText, groupBy } from '../../base/collections.ts';
import { reaches, type Scope, type Severity, severities } from '../../ir/finding-types.ts';
import type { Findings, Occurrence } from '../../ir/findings/findings.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import type { Dialect } from '../../kit/contract.ts';
import { compareSubjects, type Location, locate, type Where } from '../../source/location.ts';
import { causeOf, type Example, type Summary, type Verification } from './verification.ts';

/** One cause, with every location where it occurs. */
export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  /** Absent if it is particular to its locations. */
  readonly scope?: Scope;
  readonly message: string;
  readonly remedy: string;
  readonly locations: readonly Location[];
  /** A request whose outcome it changes. */
  readonly example?: Example;
  /** Only in `waived`. */
  readonly reason?: string;
}

export interface Report {
  readonly schemaVersion: 1;
  /** The dialects that were read. */
  readonly from: readonly string[];
  readonly to?: string;
  /** The gravest first. */
  readonly findings: readonly Finding[];
  readonly waived: readonly Finding[];
  readonly verification?: Verification;
}

export type VerifiedReport = Report & { readonly verification: Verification };

/** For output with one entry for each location: a finding about the whole run still gets one. */
export const locationsOrNone = ({ locations }: Pick<Finding, 'locations'>) =>
  locations.length > 0 ? locations : [undefined];

const withSetBy = (location: Location, setBy: Where): Location =>
  setBy ? Object.assign(location, { setBy: locate(setBy) }) : location;

function locationsOf(occurrences: readonly Occurrence[]): Location[] {
  const located = occurrences
    .toSorted((a, b) => compareSubjects(a.where, b.where))
    .flatMap(({ where, note }) =>
      where ? withSetBy(locate(where, note.detail), note.setBy === where ? undefined : note.setBy) : [],
    );
  // A rule on two listeners is reported twice. The sort has put one object's locations together.
  const seen = new Set<string>();
  return located.filter((at, index) => {
    const isAlone = at.name !== located[index - 1]?.name && at.name !== located[index + 1]?.name;
    return (
      isAlone ||
      seen.size < seen.add(`${at.kind ?? at.line} ${at.file} ${at.namespace} ${at.name} ${at.field} ${at.detail}`).size
    );
  });
}

/** Groups occurrences by cause. */
export function listFindings(occurrences: readonly Occurrence[], shownBy?: Summary['shownBy']): Finding[] {
  return Array.from(groupBy(occurrences, causeOf), ([cause, same]): Finding => {
    const [{ type, note, waiver, scope }] = same;
    return {
      code: type.code,
      severity: type.severity,
      scope,
      message: note.cause ? `${type.message} ${note.cause}` : type.message,
      remedy: note.remedy ?? type.remedy,
      locations: locationsOf(same),
      example: shownBy?.get(cause),
      reason: waiver?.reason,
    };
  }).sort(byGravity);
}

export function byGravity(a: Finding, b: Finding): number {
  return (
    severities.indexOf(a.severity) - severities.indexOf(b.severity) ||
    b.locations.length - a.locations.length ||
    compareText(a.code, b.code) ||
    compareText(a.message, b.message)
  );
}

export interface ReportParts {
  readonly from: readonly Dialect[];
  readonly to?: Dialect;
  readonly findings: Findings;
  readonly verification?: Summary;
  /** Only a conversion meets every finding that a waiver could be for. */
  readonly reportsUnusedWaivers?: boolean;
}

export function buildReport(parts: ReportParts & { readonly verification: Summary }): VerifiedReport;
export function buildReport(parts: ReportParts): Report;
export function buildReport({ from, to, findings, verification, reportsUnusedWaivers }: ReportParts): Report {
  const used = new Set(findings.occurrences.map(({ waiver }) => waiver));
  for (const waiver of reportsUnusedWaivers ? findings.waivers : []) {
    if (!used.has(waiver))
      findings.report(inputFindings['waiver-unused'], undefined, {
        cause: `It is for ${waiver.code} on ${waiver.objects.join(', ')}.`,
      });
  }
  const list = (isWaived: boolean) =>
    listFindings(
      findings.occurrences.filter(({ waiver }) => !!waiver === isWaived),
      verification?.shownBy,
    );
  return {
    schemaVersion: 1,
    from: from.map(({ name }) => name),
    to: to?.name,
    findings: list(false),
    waived: list(true),
    verification: verification?.verification,
  };
}

/** Whether any finding that is not waived is at least this grave. */
export function fails({ findings }: Pick<Report, 'findings'>, threshold: Severity): boolean {
  return findings.some(({ severity }) => reaches(severity, threshold));
}
