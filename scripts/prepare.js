// Builds the package when npm installs it from a clone.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const npm = (...words) => execFileSync(process.execPath, [process.env.npm_execpath, ...words], { encoding: 'utf8' });

// For `npm install --global git+URL`, npm prepares its temporary clone with a second install that is global too. That
// one fetches no build tools, and puts a link to the clone where the package is to be unpacked. npm then packs the
// clone, which runs this script again. https://github.com/npm/cli/issues/8440
const installed = process.env._PACOTE_NO_PREPARE_ && join(npm('root', '--global').trim(), 'routeshift');
if (installed && existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
  unlinkSync(installed);
  mkdirSync(installed);
  npm('ci', '--global=false', '--location=project', '--prefix=.', '--include=dev', '--ignore-scripts');
} else await import('./build.js');
