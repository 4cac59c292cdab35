import { UsageError } from '../base/errors.ts';
import { shellWord } from '../base/text.ts';
import { catalogue } from '../engine/catalogue.ts';
import { reviewChange } from '../engine/review/compare.ts';
import { reviewFails } from '../engine/review/review.ts';
import { writeWhole } from '../migrate/changes.ts';
import { reviewData, toJson } from '../render/json.ts';
import { reviewMarkdown } from '../render/markdown/review.ts';
import { reviewSarif } from '../render/sarif.ts';
import { reviewText } from '../render/terminal/review.ts';
import type { DiffArguments } from './commands.ts';
import { clearProgress, showProgress } from './progress.ts';
import { type ReportExtension, reportExtension } from './report-files.ts';
import { textOptionsFor } from './reporting.ts';
import { type GitChange, readChange } from './revisions.ts';

type Format = DiffArguments['format'];
const fileFormats: Partial<Record<ReportExtension, Format>> = { '.json': 'json', '.md': 'markdown', '.sarif': 'sarif' };

function formatOf(path: string): Format {
  const format = fileFormats[reportExtension(path)];
  if (!format) throw new UsageError(`--report ${path}: a change is reported as .json, .md or .sarif.`);
  return format;
}

/** For the top of the repository. `--set` and `--param` are left out, since a value may be a secret. */
function commandOf({ commits, paths }: GitChange, { to, from, environment }: DiffArguments): string {
  const refs = { base: commits.base?.slice(0, 12) ?? 'HEAD', head: commits.head?.slice(0, 12) };
  const flags = Object.entries({ ...refs, from, to, environment }).flatMap(([key, value]) =>
    value ? [`--${key}`, value] : [],
  );
  return ['routeshift', 'diff', ...paths.filter((path) => path !== '.'), ...flags].map(shellWord).join(' ');
}

export async function run(options: DiffArguments): Promise<number> {
  const files = (options.report ?? []).map((path) => ({ path, format: formatOf(path) }));
  const change = await readChange(options);
  const { base, head, commits, unread, unrendered } = change;
  showProgress('Comparing');
  const review = reviewChange(base, head, { to: options.to, unread, unrendered });
  const render: Record<Format, () => string> = {
    text: () => reviewText(review, textOptionsFor(process.stdout, options)),
    markdown: () => reviewMarkdown(review, commandOf(change, options)),
    json: () => toJson(reviewData(review, commits)),
    sarif: () => reviewSarif(review, catalogue(head.run.dialects), change.settingsPath),
  };
  clearProgress();
  process.stdout.write(render[options.format]());
  for (const { path, format } of files) writeWhole(path, render[format]());
  return Number(reviewFails(review, options.failOn));
}
