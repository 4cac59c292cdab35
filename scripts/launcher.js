#!/usr/bin/env node
// Becomes dist/cli.js. Compiling the bundle would take longer than converting a small input, so V8 is given its own
// compiled form from the build. Another version of Node turns that down, and compiles as usual.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { createHash } = require('node:crypto');
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

// A run is too short to repay the compiler's time for inlining large functions, or for optimising lukewarm ones.
// With pretenuring, V8 would learn from the source's long-lived model to make each batch's in the old generation too.
// Later versions lack the last flag. They are set first, since the cache is tied to flags.
const budget = process.version.startsWith('v20.') ? ' --interrupt-budget=300000' : '';
require('node:v8').setFlagsFromString(
  `--no-allocation-site-pretenuring --max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=100${budget}`,
);

const filename = require.resolve('./main.cjs');
const bundle = readFileSync(filename);
// V8 checks only the length of the source, and would run the old code after an edit. So the cache is named by content.
export const cache = `${filename}.${createHash('sha256').update(bundle).digest('hex').slice(0, 16)}.cache`;
export const script = new Script(bundle.toString(), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
script.runInThisContext()(require, import.meta.url);
