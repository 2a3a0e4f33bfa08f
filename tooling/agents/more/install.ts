import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = resolve(
  process.env.TOUCHSTONE_AGENTS_CACHE || fileURLToPath(new URL('../../../node_modules/.cache', import.meta.url)),
);

/** Installs pinned packages, once, and gives their `node_modules`. They are too large for the workspace. */
export function install(name: string, dependencies: Readonly<Record<string, string>>): string {
  const folder = join(CACHE, `${name}-${Object.values(dependencies)[0]}`);
  // npm writes this last.
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies }));
    execSync('npm install --ignore-scripts --no-audit --no-fund', { cwd: folder, stdio: 'pipe' });
  }
  return join(folder, 'node_modules');
}

/** A Node of version 22.19 or later. */
export function newerNode(): string {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const node = process.env.TOUCHSTONE_AGENTS_NODE || (major * 1000 + minor >= 22_019 && process.execPath);
  if (!node) throw new Error('pi needs Node 22.19 or later. Set TOUCHSTONE_AGENTS_NODE to the path of one.');
  return node;
}
