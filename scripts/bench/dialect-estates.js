// Estates of any size in every dialect, from the writers that the property tests use.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { stringify } from 'yaml';
import { randomFrom, service } from './estates.js';

export const root = resolve(import.meta.dirname, '../..');
const folders = readdirSync(`${root}/translators`, { withFileTypes: true });
export const sources = folders.filter((held) => held.isDirectory() && held.name !== 'shared').map(({ name }) => name);

/** Node 20 cannot import the TypeScript that the writers build on. */
async function importBundled(path) {
  const [{ text }] = buildSync({
    entryPoints: [`${root}/${path}`],
    bundle: true,
    format: 'esm',
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

const writers = new Map();
for (const name of sources) writers.set(name, await importBundled(`translators/${name}/cases/estate.js`));

export const settings = stringify(
  Object.assign({ version: 1, exposure: 'public' }, ...[...writers.values()].map((writer) => writer.settings)),
);

/** Two apps on each host and twenty in each namespace. One in ten is guarded. */
export function appsIn(dialect, size, seed) {
  const pick = randomFrom(seed);
  const { write, shared = [] } = writers.get(dialect);
  const printed = (objects) =>
    [objects].flat(2).map((object) => `---\n${stringify(object, { aliasDuplicateObjects: false })}`);
  const apps = Array.from({ length: size }, (_, index) => {
    const app = {
      name: `app-${index}`,
      backend: `app-${index}`,
      namespace: `team-${Math.floor(index / 20)}`,
      host: `site-${Math.floor(index / 2)}.example.com`,
      path: index % 2 ? pick(['/api', '/admin', '/static/v1']) : '/',
      match: index % 2 ? pick(['prefix', 'prefix', 'exact']) : 'prefix',
      tls: ['none', 'both', 'redirect'][Math.floor(index / 2) % 3],
      guarded: index % 10 === 9,
      rewrite: index % 2 ? pick([undefined, undefined, '/']) : undefined,
      timeout: pick([undefined, undefined, 7]),
    };
    return [...printed(write(app)), `---\n${service(app.name, app.namespace)}`];
  });
  return [...printed(shared), ...apps.flat()];
}
