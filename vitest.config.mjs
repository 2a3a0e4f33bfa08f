import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

/** These replace a module with `vi.mock`, which must reach no other file. */
const MOCKING = ['packages/host/src/rename-over.test.ts'];

export default defineConfig({
  // Packages import one another's source, so that a unit test needs no build.
  ssr: { resolve: { conditions: ['@touchstone/source', 'node'] } },
  test: {
    // The extra worker uses the time in which the others wait for a server, a lock or a timeout.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{apps,packages,tooling}/*/{src,test}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...MOCKING],
          // A worker loads the packages and the built CLI once, for all the files that it runs.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
