import { rmSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { shippedBuilds } from './build/shipped.mjs';

// The builds run side by side, so none of them can be the one that cleans.
rmSync(new URL('dist/', import.meta.url), { recursive: true, force: true });

export default defineConfig([{ entry: ['src/index.ts'], format: 'esm', target: 'node20' }, ...shippedBuilds]);
