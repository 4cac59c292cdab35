import { defineConfig } from 'vitest/config';

const shared = { globalSetup: 'test/support/build.ts', testTimeout: 120_000, hookTimeout: 240_000 };
const inWorkers = { ...shared, isolate: false, maxWorkers: '100%' };

export default defineConfig({
  test: {
    projects: [
      {
        test: { ...inWorkers, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{cluster,thorough}/**'] },
      },
      { test: { ...inWorkers, name: 'thorough', include: ['test/thorough/*.test.ts'] } },
      { test: { ...shared, name: 'cluster', include: ['test/cluster/**/*.test.ts'], fileParallelism: false } },
    ],
  },
});
