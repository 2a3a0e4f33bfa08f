// Installs the workspace if it is out of date. Unlike pnpm's own check, it shows a compiler's output only on failure.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packaging/manifests.mjs';
import { packageManager } from './packaging/run-package-manager.mjs';

const stamp = join(root, 'node_modules', '.installed-lockfile');
const lockfile = () => readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockfile()) {
  console.error('Installing dependencies…');
  const child = spawn(
    ...packageManager(['install', '--reporter=append-only', '--config.confirm-modules-purge=false']),
    {
      cwd: root,
      env: { JOBS: 'max', ...process.env },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  let output = '';
  let isCompiling = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      if (isCompiling || !/better-sqlite3 install: (?:gyp|make)/.test(output)) return;
      isCompiling = true;
      console.error('Compiling SQLite, since no prebuilt copy could be fetched. This takes a few minutes, once.');
    });
  }
  const [status] = await once(child, 'close');
  if (status !== 0) {
    const needs = isCompiling ? ' Compiling SQLite needs Python, make and a C++ compiler.' : '';
    console.error(`${output}\nThe dependencies could not be installed, for the reason above.${needs}`);
    process.exit(1);
  }
  writeFileSync(stamp, lockfile());
}
