#!/usr/bin/env node
// Becomes dist/cli.js. Compiling the bundle would take longer than converting a small input, so V8 is given its own
// compiled form from the build. Another version of Node turns that down, and compiles as usual.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = require.resolve('./main.cjs');
const cache = `${filename}.cache`;
export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
script.runInThisContext()(require, import.meta.url);
