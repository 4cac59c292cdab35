import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { remember } from '../collections.ts';
import { slug } from '../dialect/names.ts';
import { type Input, type InputProblem, loadFiles } from '../manifests/load.ts';
import type { Manifest, Place } from '../manifests/manifest.ts';
import { isRouteKind } from '../manifests/unrendered.ts';
import { isWithin, readText, shownPath, Unreadable } from './files.ts';
import { outputOf } from './programs.ts';
import { leavesTree } from './walk.ts';

export interface ChartOptions {
  /** Values files, for every chart. */
  readonly values?: readonly string[];
  /** Charts often write a platform's objects only if `.Capabilities` has them. */
  readonly apiVersions?: readonly string[];
  readonly namespace?: string;
  /** The release's name, by the chart's. */
  readonly releases?: Readonly<Record<string, string>>;
}

/** Stands for the release's namespace when nobody has named it. */
const unknownNamespace = 'unknown-release-namespace';

function checkLinks(folder: string, tree: string, shownAs: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    // A linked folder could hold further links.
    if (entry.isSymbolicLink() && (!existsSync(path) || leavesTree(path, tree) || !statSync(path).isFile())) {
      throw new Unreadable(shownAs, `${shownPath(tree, path)} is a link that is not followed in untrusted input`);
    }
    if (entry.isDirectory()) checkLinks(path, tree, shownAs);
  }
}

/** A route's template that rendered nothing may only be waiting for its values. */
function idleTemplates(folder: string, root: string, used: ReadonlySet<string>): InputProblem[] {
  const templates = join(folder, 'templates');
  const entries = existsSync(templates) ? readdirSync(templates, { recursive: true, encoding: 'utf8' }) : [];
  const files = entries
    .filter((name) => /\.ya?ml$/.test(name))
    .sort()
    .map((name) => shownPath(root, join(templates, name)));
  const reason = 'it renders no route with these values; give --values, or --from if it checks for an API';
  return files
    .filter((file) => !used.has(file) && /^kind: (?:\w*Route|Ingress)\b/m.test(readText(file, root).text))
    .map((file) => ({ kind: 'skipped', file, line: 1, reason }));
}

/**
 * Renders a chart, by default as the release of its own name, with no plugins. Dependencies are never fetched.
 * @throws Unreadable
 */
export async function renderChart(
  folder: string,
  root: string,
  scratch: string,
  options: ChartOptions & { readonly untrusted?: boolean },
): Promise<Input> {
  const { values = [], apiVersions = [], namespace, untrusted } = options;
  const shownAs = shownPath(root, join(folder, 'Chart.yaml'));
  if (untrusted) checkLinks(folder, root, shownAs);
  const chart = readText(shownAs, root).text;
  if (/^type: *["']?library/m.test(chart)) return { manifests: [], problems: [] };
  const name = /^name: *["']?([\w.-]+)/m.exec(chart)?.[1] ?? basename(folder);
  const release = new Map(Object.entries(options.releases ?? {})).get(name) ?? slug(name).slice(0, 53);
  const flags = [
    ...values.map((file) => `--values=${resolve(root, file)}`),
    ...apiVersions.map((version) => `--api-versions=${version}`),
    `--namespace=${namespace ?? unknownNamespace}`,
    // A schema's `$ref` may be a URL.
    ...(untrusted ? ['--skip-schema-validation'] : []),
  ];
  const text = await outputOf(shownAs, [['helm', 'template', release, folder, '--skip-tests', ...flags]], {
    env: { HELM_PLUGINS: join(scratch, 'no-plugins') },
  });
  const { manifests, problems } = loadFiles([
    { path: shownAs, text: text.replace(new RegExp(`^ +namespace: ["']?${unknownNamespace}["']?$`, 'gm'), '') },
  ]);
  const templates = new Map<string, string[]>();
  // A template's lines are not its output's, so an object is placed at its `kind`.
  const placeOf = ({ kind, place }: Manifest): Place => {
    const path = join(folder, /^# Source: [^/\n]*\/(.*)$/m.exec(place.document.text)?.[1] ?? 'Chart.yaml');
    const file = isWithin(folder, path) && existsSync(path) ? shownPath(root, path) : shownAs;
    const lines = remember(templates, file, () => readText(file, root).text.split('\n'));
    const line = lines.findIndex((written) => written.trim() === `kind: ${kind}`) + 1 || 1;
    return { document: { file, text: '', line, offset: 0 }, path: [] };
  };
  const placed = manifests.map((manifest) => ({ ...manifest, place: placeOf(manifest) }));
  const guessed = new Set(
    placed.filter(({ kind, body }) => isRouteKind(kind) && JSON.stringify(body).includes(unknownNamespace)),
  );
  const reason = "it depends on the release's namespace; give --namespace";
  return {
    manifests: placed.filter((manifest) => !guessed.has(manifest)),
    problems: [
      ...problems.map((problem) => ({ ...problem, line: 1 })),
      ...Array.from(
        guessed,
        ({
          place: {
            document: { file, line },
          },
        }): InputProblem => ({ kind: 'unreadable', file, line, reason }),
      ),
      ...idleTemplates(folder, root, new Set(templates.keys())),
    ],
  };
}
