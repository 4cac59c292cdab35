// A whole report on a terminal: what to do next, the findings as far as a screen holds them, and last the verdict.
import { stripVTControlCharacters } from 'node:util';
import { groupBy } from '../../base/collections.ts';
import { count, printable } from '../../base/text.ts';
import type { Inventory } from '../../engine/inventory/inventory.ts';
import type { Report } from '../../engine/report/report.ts';
import { type Severity, severities } from '../../ir/finding-types.ts';
import { describeNextStep, describeOutline, describeTotals } from '../wording/inventory.ts';
import { type Entry, type Outline, outlineOf, outlineParts, outlineTitles } from '../wording/outline.ts';
import { describeCounts, describeDirection } from '../wording/report.ts';
import { findingLines, joinParts, type TextOptions, verificationLines } from './parts.ts';
import { wrap } from './wrap.ts';

type Form = 'brief' | 'heading';

/** Up to this many apps, every finding is shown with its remedy however long that is. */
const fewApps = 10;
const screenRows = 40;
/** For counting rows when the output is not a terminal. */
const usualWidth = 120;

function rowsOf(lines: readonly string[], width: number): number {
  return lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(stripVTControlCharacters(line).length / width)), 0);
}

const entriesOf = (outline: Outline) => outlineParts.flatMap((part) => outline[part]);
const sizeOf = ({ apps }: Entry) => (apps > 0 ? count(apps, 'app') : undefined);

const gravestFirst = (entries: readonly Entry[]) =>
  entries.toSorted((a, b) => severities.indexOf(a.finding.severity) - severities.indexOf(b.finding.severity));

function leftOutLines(entries: readonly Entry[], { width }: TextOptions): string[] {
  const codes = Array.from(
    groupBy(gravestFirst(entries), ({ finding }) => finding.severity),
    ([severity, alike]) => {
      const byCode = groupBy(alike, ({ finding }) => finding.code);
      const names = Array.from(byCode, ([code, same]) => {
        const size = same.length > 1 ? `${same.length} causes` : sizeOf(same[0]);
        return size ? `${code} (${size})` : code;
      });
      return `more ${severity === 'info' ? severity : `${severity}s`}: ${names.join(', ')}`;
    },
  );
  return codes.flatMap((line) => wrap(line, width, '', '    '));
}

type Claim = readonly [entries: readonly Entry[], form: Form];

/** What gets room on the screen, the most wanted first. An entry that is named twice grows from its heading. */
function claimsOf({ decisions, differences, particular }: Outline): Record<'always' | 'ifRoom', Claim[]> {
  const only = (entries: readonly Entry[], ...wanted: Severity[]) =>
    entries.filter(({ finding }) => wanted.includes(finding.severity));
  const blockers = only(particular, 'blocker');
  const toReview = only(particular, 'action', 'warning');
  return {
    // A decision is of no use without its place and remedy. These grow with the decisions, and never with the apps.
    always: [
      [[...only(decisions, 'blocker', 'action'), ...blockers.slice(0, 1)], 'brief'],
      [differences.slice(0, 1), 'heading'],
    ],
    ifRoom: [
      [[...only(decisions, 'warning'), ...differences.slice(0, 3)], 'heading'],
      [blockers, 'heading'],
      [blockers, 'brief'],
      [[...differences, ...toReview], 'heading'],
      [[...toReview, ...decisions], 'brief'],
      [particular, 'heading'],
    ],
  };
}

/** The form of each entry that fits in `rows`, beside the codes of the rest. */
function formsFor(outline: Outline, rows: number, { width }: TextOptions): Map<Entry, Form> {
  const forms = new Map<Entry, Form>();
  const height = (lines: readonly string[]) => rowsOf(lines, width ?? usualWidth);
  const needs = (entry: Entry, form: Form | undefined) =>
    form ? height(findingLines(entry.finding, { width }, { size: sizeOf(entry), form })) : 0;
  const { always, ifRoom } = claimsOf(outline);
  let left = rows;
  for (const claim of [...always, ...ifRoom]) {
    const [entries, form] = claim;
    for (const entry of entries.filter((one) => forms.get(one) !== 'brief')) {
      const more = needs(entry, form) - needs(entry, forms.get(entry));
      const rest = entriesOf(outline).filter((other) => other !== entry && !forms.has(other));
      if (ifRoom.includes(claim) && more + height(leftOutLines(rest, { width })) > left) break;
      left -= more;
      forms.set(entry, form);
    }
  }
  return forms;
}

/** Titles are needed only where there is something to tell apart. */
function underTitles(
  outline: Outline,
  linesOf: (entry: Entry) => readonly string[],
  { palette }: TextOptions,
): string[] {
  const isTitled = outline.decisions.length + outline.differences.length > 0;
  return outlineParts
    .flatMap((part) => {
      const [title, lines] = [`${outlineTitles[part]}:`, outline[part].flatMap(linesOf)];
      return isTitled && lines.length > 0 ? ['', palette?.bold(title) ?? title, ...lines] : lines;
    })
    .slice(isTitled ? 1 : 0);
}

function planningLines({ namespaces, hosts }: Inventory, { width, verbose }: TextOptions): string[] {
  const blocked = namespaces.filter((namespace) => namespace.blocked > 0);
  const listed = verbose ? blocked : blocked.slice(0, 5);
  const names = listed.map(({ namespace, blocked: apps }) => `${namespace || '(none)'} ${apps}`);
  const more = blocked.length > listed.length ? [`and ${count(blocked.length - listed.length, 'more namespace')}`] : [];
  const waiting = hosts.filter(({ status }) => status === 'blocked').length;
  const lines = [
    namespaces.length > 1 && blocked.length > 0 && `Blocked by namespace: ${[...names, ...more].join(', ')}`,
    waiting > 0 && `DNS: ${count(hosts.length, 'host')} to move, ${waiting} of them waiting on a blocker`,
  ];
  return lines.flatMap((line) => (line ? wrap(printable(line), width, '', '    ') : []));
}

/** What the findings have not said already. `isShort` leaves only the verdict of a conversion. */
function verdictLines({ verification, findings, to }: Report, isShort: boolean, options: TextOptions): string[] {
  if (!verification) return [];
  if (to && verification.hosts === 0 && verification.verdict === 'equivalent') return ['Nothing is left to convert.'];
  const isNew = ({ reason }: { reason: string }) => !findings.some(({ message }) => message.startsWith(reason));
  return verificationLines(verification, options, isShort ? [] : verification.undecided.filter(isNew));
}

const layOut = (head: string[], body: string[], foot: string[]) =>
  joinParts([head, body, foot], body.length > 0 ? '\n\n' : '\n');

/** An inventory with no apps, as that of `check` or `verify`, gives the findings alone. */
export function renderTerminal(report: Report, inventory: Inventory, options: TextOptions = {}): string {
  const { apps } = inventory;
  const outline = outlineOf(inventory);
  const { width, verbose, palette } = options;
  const isLarge = apps.length > fewApps;
  const totals =
    apps.length > 0 ? `${describeTotals(inventory)} (${describeOutline(outline, report)})` : describeCounts(report);
  const next = apps.length > 0 ? wrap(`Next: ${describeNextStep(outline, inventory)}`, width, '', '    ') : [];
  const head = [
    ...wrap([describeDirection(report, '->'), totals].filter(Boolean).join(': '), width, '', '    '),
    ...next.map((line) => palette?.bold(line) ?? line),
  ];
  const waived = report.waived.map(({ code, reason, locations }) => `waived ${code} (${locations.length}): ${reason}`);
  const foot = (isShort: boolean) => [
    ...(verbose ? waived.map(printable) : []),
    ...(isLarge ? planningLines(inventory, options) : []),
    ...verdictLines(report, isShort, options),
  ];
  const inFull = (used: TextOptions) =>
    underTitles(
      outline,
      (entry) => findingLines(entry.finding, used, { size: apps.length > 1 ? sizeOf(entry) : undefined }),
      used,
    );
  const rowsLeft = (...parts: string[][]) => screenRows - rowsOf(parts.flat(), width ?? usualWidth) - 2;
  if (!isLarge || verbose || rowsLeft(head, inFull({ width }), foot(false)) >= 0)
    return layOut(head, inFull(options), foot(false));
  const more = '--verbose lists all; --report FILE.html shows each app; routeshift init lists the open decisions.';
  const top = [...head, ...wrap(more, width, '', '    ').map((line) => palette?.dim(line) ?? line)];
  const titles = underTitles(outline, () => [''], {}).length - entriesOf(outline).length;
  const forms = formsFor(outline, rowsLeft(top, foot(true)) - titles, options);
  const linesOf = (entry: Entry) =>
    forms.has(entry) ? findingLines(entry.finding, options, { size: sizeOf(entry), form: forms.get(entry) }) : [];
  const leftOut = entriesOf(outline).filter((entry) => !forms.has(entry));
  return layOut(top, [...underTitles(outline, linesOf, options), ...leftOutLines(leftOut, options)], foot(true));
}
