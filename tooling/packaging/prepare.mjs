// npm runs this when it installs from a git URL. The workspace needs pnpm, so the build is handed to that.
import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { manifestOf, root } from './manifests.mjs';
import { runPackageManager } from './run-package-manager.mjs';
import { writeNotices } from './write-notices.mjs';

/** Where the person is installing to, which must not steer the build. */
const INHERITED = /^npm_config_(?:global|location|(?:global_|local_)?prefix|omit|production)$|^NODE_ENV$/i;

if (basename(process.env.npm_execpath ?? '').startsWith('npm')) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
  const pnpm = (...args) =>
    runPackageManager(['exec', '--yes', '--', manifestOf(root).packageManager, ...args], { env });

  const modules = join(root, 'node_modules');
  if (!existsSync(join(modules, '.modules.yaml'))) {
    rmSync(modules, { recursive: true, force: true, maxRetries: 5 });
    const needed = ['touchstone', '@touchstone/cli...', '!@touchstone/test-kit'];
    pnpm('install', '--frozen-lockfile', '--ignore-scripts', ...needed.map((name) => `--filter=${name}`));
  }
  pnpm('--filter=@touchstone/cli', 'build');
  writeNotices();
}
