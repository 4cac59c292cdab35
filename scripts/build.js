// Bundles the command line and the library into dist/. `--no-types` skips the declarations.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
const common = { bundle: true, format: 'esm', platform: 'node', target: 'node20.19', outdir: 'dist' };

// One bundle starts far faster than hundreds of modules; each command's own code is a chunk, loaded when it runs.
await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts' },
  splitting: true,
  chunkNames: 'cli-[name]-[hash]',
  minify: true,
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
await build({ ...common, entryPoints: { index: 'src/index.ts' }, packages: 'external' });

if (!process.argv.includes('--no-types')) {
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
