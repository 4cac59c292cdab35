// Runs the user's `helm`, with no plugins. It is the only part of a reading that may download a chart.

import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { remember } from '../../base/collections.ts';
import type { JsonObject } from '../../base/json.ts';
import { printYaml } from '../../source/yaml.ts';
import { Unreadable } from '../files.ts';
import type { Release } from '../parts.ts';
import { outputOf } from '../programs.ts';
import type { Renders } from '../render-cache.ts';
import { type Assembled, Assembler, standIn } from './dependencies.ts';
import { copyWithoutSchemas, lacksSkipFlag, skipSchemas } from './schemas.ts';
import { ChartStore, type StoreOptions } from './store.ts';

/** Stands for the release's namespace when nobody has named it. */
export const unknownNamespace = 'unknown-release-namespace';

export interface HelmOptions extends StoreOptions {
  readonly root: string;
  /** Charts often write a platform's objects only if `.Capabilities` has them. */
  readonly apiVersions?: readonly string[];
  readonly seconds: number;
  readonly renders: Renders;
  readonly scratch: () => string;
}

export class Helm {
  private readonly store: ChartStore;
  private readonly assembler: Assembler;
  private readonly withoutSchemas = new Map<string, string>();

  constructor(
    inRepository: readonly string[],
    private readonly options: HelmOptions,
  ) {
    const { scratch, untrusted, root } = options;
    this.store = new ChartStore(inRepository, options, (words) => this.run(words), scratch);
    this.assembler = new Assembler(this.store, scratch, untrusted ? root : undefined);
  }

  /**
   * @returns why there is no such chart, if there is none.
   * @throws Unreadable
   */
  async chartOf({ chart }: Release): Promise<Assembled | string> {
    if ('folder' in chart) return this.assembler.of(chart.folder);
    const found = await this.store.find(chart);
    if (typeof found === 'string') return found;
    const assembled = await this.assembler.of(found.path);
    return found.isOther
      ? { ...assembled, standIns: [{ detail: standIn(found, chart.version) }, ...assembled.standIns] }
      : assembled;
  }

  /**
   * `isFresh` runs Helm even if it has rendered the same before.
   * @throws Unreadable
   */
  template(
    { name, namespace = unknownNamespace, values }: Release,
    { path: pathOf, sources }: Assembled,
    { apiVersions = this.options.apiVersions ?? [], isFresh = false } = {},
  ): Promise<string> {
    const render = async () => {
      if (name.startsWith('-')) throw new Unreadable('', `${name} is no name for a release`);
      const path = pathOf();
      const flags = [
        ...values.map(({ flag, data }) => `--${(flag ?? ['values', this.written(data)]).join('=')}`),
        ...apiVersions.map((version) => `--api-versions=${version}`),
        `--namespace=${namespace}`,
      ];
      // An install applies all that is in crds/, of whatever kind.
      const template = (chart: string, ...more: string[]) =>
        this.run(['template', name, chart, '--skip-tests', '--include-crds', ...flags, ...more]);
      try {
        const copy = this.withoutSchemas.get(path);
        return await (copy ? template(copy) : template(path, skipSchemas));
      } catch (error) {
        if (!lacksSkipFlag(error)) throw error;
        // An archive cannot lose its schema, which is no reason to refuse one that the user trusts.
        const copy = () => copyWithoutSchemas(path, this.options.scratch(), !!this.options.untrusted);
        return template(remember(this.withoutSchemas, path, copy));
      }
    };
    const layers = values.map(({ flag, data }) => (flag?.[0].startsWith('set') ? flag : data));
    return isFresh ? render() : this.options.renders.of(sources, [name, namespace, layers, apiVersions], render);
  }

  /**
   * Fills Go templates, with the functions that Helm has: Sprig's, less those that read the environment.
   * @returns for each of `data`, what each text gives. A key that the data lacks gives `<no value>`.
   * @throws Unreadable
   */
  async fill(texts: readonly string[], data: readonly JsonObject[]): Promise<string[][]> {
    const render = () => {
      const chart = mkdtempSync(join(this.options.scratch(), 'fill-'));
      const write = (name: string, text: string) => writeFileSync(join(chart, name), text, { mode: 0o600 });
      mkdirSync(join(chart, 'templates'));
      write('Chart.yaml', 'apiVersion: v2\nname: fill\nversion: 1.0.0\n');
      write('values.yaml', JSON.stringify({ data }));
      for (const [index, text] of texts.entries())
        write(`templates/_${index}`, `{{ define "${index}" }}${text}{{ end }}`);
      const calls = texts.map((_, index) => `(include "${index}" .)`).join(' ');
      write(
        'templates/all.yaml',
        `filled:\n{{- range .Values.data }}\n- {{ list ${calls} | toJson | b64enc }}\n{{- end }}\n`,
      );
      return this.run(['template', 'fill', chart]);
    };
    const printed = await this.options.renders.of([], [texts, data], render);
    return Array.from(printed.matchAll(/^- (\S+)$/gm), ([, encoded = '']) =>
      JSON.parse(Buffer.from(encoded, 'base64').toString()),
    );
  }

  private written(data: JsonObject): string {
    const path = join(mkdtempSync(join(this.options.scratch(), 'values-')), 'values.yaml');
    writeFileSync(path, printYaml(data), { mode: 0o600 });
    return path;
  }

  private async run(words: readonly string[]): Promise<string> {
    const { scratch, seconds } = this.options;
    try {
      return await outputOf('', [['helm', ...words]], {
        env: { HELM_PLUGINS: join(scratch(), 'no-plugins') },
        seconds,
      });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // The names of temporary folders differ in each run.
      const [before = '', ...after] = error.reason.split(`${scratch()}/`);
      throw new Unreadable('', before + after.map((rest) => rest.replace(/^\w+-\w{6}\//, '')).join(''));
    }
  }
}
