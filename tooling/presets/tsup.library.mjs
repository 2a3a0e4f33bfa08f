import { existsSync } from 'node:fs';
import { defineConfig } from 'tsup';

// tsup emits the JavaScript and tsc the declarations: tsup's own --dts does not run on TypeScript 7.
export default defineConfig({
  entry: ['src/index.ts', 'src/testing.ts'].filter((entry) => existsSync(entry)),
  format: 'esm',
  target: 'node20',
  clean: true,
});
