import { writeFileSync } from 'node:fs';
import colours from 'picocolors';
import { dialects } from '../../translators/registry.ts';
import { catalogue } from '../findings/catalogue.ts';
import type { Conversion } from '../pipeline/convert.ts';
import type { Report } from '../report/report.ts';
import { type Palette, renderText } from '../report/text.ts';
import type { ReportArguments } from './options.ts';
import { clearProgress } from './progress.ts';
import { type ReportExtension, reportExtension } from './report-files.ts';

export function paletteFor(stream: NodeJS.WriteStream): Palette {
  return colours.createColors(!!stream.isTTY && stream.hasColors());
}

export const toJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export interface EnvironmentConversion {
  /** Empty when the input is one environment. */
  readonly environment: string;
  readonly conversion: Conversion;
}

const formats: Partial<Record<ReportExtension, (report: Report) => Promise<string>>> = {
  '.md': async (report) => (await import('../report/markdown/report.ts')).renderMarkdown(report),
  '.sarif': async (report) => (await import('../report/sarif.ts')).renderSarif(report, catalogue(dialects)),
};

/** Shows a report on a stream, and writes it to each `--report` file. `conversions` add the inventory of apps. */
export async function deliver(
  report: Report,
  stream: NodeJS.WriteStream,
  options: ReportArguments & { readonly format?: string },
  _conversions: readonly EnvironmentConversion[] = [],
): Promise<void> {
  clearProgress();
  stream.write(
    options.format === 'json'
      ? toJson(report)
      : renderText(report, { palette: paletteFor(stream), verbose: options.verbose }),
  );
  for (const path of options.report ?? [])
    writeFileSync(path, await (formats[reportExtension(path)] ?? toJson)(report));
}
