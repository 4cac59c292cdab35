import { execFileSync } from 'node:child_process';

/** Tests of the command line run the real bundle. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
