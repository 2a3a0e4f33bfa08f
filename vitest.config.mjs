import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Packages import one another's source, so that a unit test needs no build.
  ssr: { resolve: { conditions: ['@touchstone/source', 'node'] } },
  test: {
    include: ['{apps,packages,tooling}/*/{src,test}/**/*.test.ts'],
    // Most tests wait on a child process, so one worker for each core does not overload it.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
