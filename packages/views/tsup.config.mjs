import { defineConfig } from 'tsup';
import library from '../../tooling/presets/tsup.library.mjs';
import { inlinePage } from './build/inline-page.mjs';

export default defineConfig({
  ...library,
  entry: { index: 'src/index.ts', report: 'src/report/index.ts', assets: 'build/assets.mjs' },
  esbuildPlugins: [inlinePage],
});
