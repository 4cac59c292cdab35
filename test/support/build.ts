import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { buildSync } from 'esbuild';

/** Tests of the command line run a bundle. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js', '--no-types'], { stdio: 'inherit' });
  rmSync('.cache', { recursive: true, force: true });
  const bundling = { bundle: true, platform: 'node', format: 'esm', packages: 'external' };
  buildSync({ ...bundling, entryPoints: ['test/support/resident.ts'], outfile: '.cache/resident.js' });
}
