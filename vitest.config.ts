import { defineConfig } from 'vitest/config';

const shared = { globalSetup: 'test/support/build.ts', testTimeout: 120_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: { ...shared, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/cluster/**'], isolate: false },
      },
      { test: { ...shared, name: 'cluster', include: ['test/cluster/**/*.test.ts'], fileParallelism: false } },
    ],
  },
});
