import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // A true install may compile SQLite twice.
  test: { include: ['checks/*.check.ts'], maxWorkers: 2, testTimeout: 300_000, hookTimeout: 1_200_000 },
});
