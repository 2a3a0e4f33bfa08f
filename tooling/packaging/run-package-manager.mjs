import { spawnSync } from 'node:child_process';
import { root } from './manifests.mjs';

/** The command and arguments that call the package manager which started this script, with no shell even on Windows. */
export function packageManager(args) {
  const program = process.env.npm_execpath;
  if (!program) throw new Error('Run this through its script in package.json.');
  return /\.[cm]?js$/.test(program) ? [process.execPath, [program, ...args]] : [program, args];
}

/** Runs it quietly, and exits if it fails. */
export function runPackageManager(args, { cwd = root, env = process.env } = {}) {
  const { status, error, stdout, stderr } = spawnSync(...packageManager(args), { cwd, env, encoding: 'utf8' });
  if (status === 0) return;
  process.stderr.write(error ? `${error.message}\n` : `${stdout}${stderr}`);
  process.exit(1);
}
