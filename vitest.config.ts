import { defineConfig } from 'vitest/config';

const shared = { globalSetup: 'test/support/build.ts', testTimeout: 120_000, hookTimeout: 240_000 };
// The library is tested as it is shipped. That bundle also runs much faster than its modules do under Vitest.
const library = {
  alias: [{ find: /^.*\/src\/index\.ts$/, replacement: `${import.meta.dirname}/dist/index.js` }],
  server: { deps: { external: [/\/dist\/index\.js$/] } },
};
const inWorkers = { ...shared, ...library, isolate: false, maxWorkers: '100%' };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...inWorkers,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{cluster,thorough}/**'],
          provide: { runsForEachPair: 3 },
        },
      },
      {
        test: {
          ...inWorkers,
          name: 'thorough',
          include: ['test/thorough/*.test.ts', 'test/properties.test.ts'],
          provide: { runsForEachPair: 12 },
        },
      },
      { test: { ...shared, name: 'cluster', include: ['test/cluster/**/*.test.ts'], fileParallelism: false } },
    ],
  },
});
