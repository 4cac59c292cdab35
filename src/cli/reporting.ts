import { writeFileSync } from 'node:fs';
import colours from 'picocolors';
import type { Report } from '../report/report.ts';
import { type Palette, renderText } from '../report/text.ts';
import type { ReportArguments } from './options.ts';

export function paletteFor(stream: NodeJS.WriteStream): Palette {
  return colours.createColors(!!stream.isTTY && stream.hasColors());
}

export const toJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Shows a report on a stream, and writes it to each `--report` file. */
export function deliver(
  report: Report,
  stream: NodeJS.WriteStream,
  options: ReportArguments & { readonly format?: string },
): void {
  for (const path of options.report ?? []) writeFileSync(path, toJson(report));
  stream.write(
    options.format === 'json'
      ? toJson(report)
      : renderText(report, { palette: paletteFor(stream), verbose: options.verbose }),
  );
}
