import type { Report } from '../report.ts';
import { describeCounts, describeVerdict } from '../text.ts';
import { differenceMarkdown, findingMarkdown, undecidedMarkdown } from './findings.ts';

export function renderMarkdown(report: Report): string {
  const { findings, waived, verification } = report;
  const blocks = [
    `# ${describeCounts(report)}`,
    ...(verification ? [describeVerdict(verification)] : []),
    ...[...findings, ...waived].map((finding) => findingMarkdown(finding)),
    ...(verification?.differences ?? []).map((difference) => differenceMarkdown(difference)),
    ...(verification?.undecided ?? []).map((doubt) => undecidedMarkdown(doubt)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
