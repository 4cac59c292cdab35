// Bundles the command line and the library into dist/. `--no-types` skips the declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { ingresses, routes } from './bench/estates.js';
import { withFastPaths } from './fast-paths.js';

rmSync('dist', { recursive: true, force: true });
const common = { bundle: true, platform: 'node', target: 'node20.19' };

// One bundle starts far faster than hundreds of modules. A command's own modules run only when it imports them.
const { metafile } = await build({
  ...common,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/main.cjs',
  format: 'cjs',
  minify: true,
  metafile: true,
  // A script that is run from V8's cache cannot call import().
  supported: { 'dynamic-import': false },
  alias: { 'string-width': './scripts/ascii-width.js' },
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: '(function(require,moduleUrl){"use strict";' },
  footer: { js: '})' },
});
await build({
  ...common,
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.js',
  format: 'esm',
  packages: 'external',
});
for (const [file, sourceType] of [
  ['dist/main.cjs', 'script'],
  ['dist/index.js', 'module'],
])
  writeFileSync(file, withFastPaths(readFileSync(file, 'utf8'), sourceType));
cpSync('scripts/launcher.js', 'dist/cli.js');
chmodSync('dist/cli.js', 0o755);

/** Converts a few Routes and Ingresses, and keeps what V8 compiled for that. */
function writeCodeCache() {
  const warmUp = `
    import { writeFileSync } from 'node:fs';
    process.argv = ['node', 'routeshift', 'convert', '-', '--to', 'gke'];
    const { cache, script } = await import('./cli.js');
    process.on('exit', () => writeFileSync(cache, script.createCachedData()));`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', warmUp], {
    input: [...routes(20, 1), ...ingresses(40, 1).slice(20)].join(''),
    cwd: 'dist',
    stdio: 'pipe',
  });
}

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

writeCodeCache();
writeLicences();
if (!process.argv.includes('--no-types')) writeTypes();
