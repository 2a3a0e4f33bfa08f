import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  ssr: { resolve: { conditions: ['@touchstone/source', 'node'] } },
  test: { include: ['*.check.ts'], testTimeout: 120_000, hookTimeout: 600_000 },
});
