// Bundles the command line and the library into dist/. `--no-types` skips the declarations.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { steadySpreads } from './steady-spreads.js';

rmSync('dist', { recursive: true, force: true });
const common = { bundle: true, format: 'esm', platform: 'node', target: 'node20.19', outdir: 'dist' };

// One bundle starts far faster than hundreds of modules; each command's own code is a chunk, loaded when it runs.
const { metafile } = await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts' },
  splitting: true,
  chunkNames: 'cli-[name]-[hash]',
  minify: true,
  metafile: true,
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
await build({ ...common, entryPoints: { index: 'src/index.ts' }, packages: 'external' });

/** The bundle holds copies of other people's packages, whose licences ask that their text go with them. */
function writeLicences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const texts = [...new Set(folders)].sort().map((folder) => {
    const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
    return [
      `# ${folder.replace(/^.*node_modules\//, '')}`,
      ...files.map((name) => readFileSync(join(folder, name), 'utf8')),
    ].join('\n\n');
  });
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', texts.join('\n'));
}

/** Keeps only the declarations that the library's entry leads to. */
function writeTypes() {
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/all-types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  const needed = new Set(['src/index.d.ts']);
  for (const path of needed) {
    cpSync(join('dist/all-types', path), join('dist/types', path));
    const text = readFileSync(join('dist/all-types', path), 'utf8');
    for (const [, module] of text.matchAll(/['"](\.[^'"]*)\.ts['"]/g))
      needed.add(join(dirname(path), `${module}.d.ts`));
  }
  rmSync('dist/all-types', { recursive: true });
}

for (const file of readdirSync('dist')) steadySpreads(join('dist', file));
writeLicences();
if (!process.argv.includes('--no-types')) writeTypes();
