import { spawnSync } from 'node:child_process';
import { root } from './manifests.mjs';

/** Runs the package manager that started this script, and exits if it fails. It needs no shell, even on Windows. */
export function runPackageManager(args, { cwd = root, env = process.env } = {}) {
  const program = process.env.npm_execpath;
  if (!program) throw new Error('Run this through its script in package.json.');
  const [command, ...first] = /\.[cm]?js$/.test(program) ? [process.execPath, program] : [program];
  const { status, error, stdout, stderr } = spawnSync(command, [...first, ...args], { cwd, env, encoding: 'utf8' });
  if (status === 0) return;
  process.stderr.write(error ? `${error.message}\n` : `${stdout}${stderr}`);
  process.exit(1);
}
