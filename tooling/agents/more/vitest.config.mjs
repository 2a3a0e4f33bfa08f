import { fileURLToPath } from 'node:url';
import { mergeConfig } from 'vitest/config';
import shared from '../vitest.config.mjs';

export default mergeConfig(shared, {
  root: fileURLToPath(new URL('.', import.meta.url)),
  test: { testTimeout: 600_000, fileParallelism: false },
});
