// Installs and builds what is out of date, then runs the CLI with the given arguments, or the demo with none.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import './install.mjs';

const root = new URL('../', import.meta.url);
const turbo = fileURLToPath(new URL('node_modules/turbo/bin/turbo', root));
const build = spawnSync(
  process.execPath,
  [turbo, 'run', 'build', '--filter=@touchstone/cli', '--output-logs=errors-only'],
  {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
  },
);
if (build.status !== 0) {
  process.stderr.write(`${build.stdout}${build.stderr}`);
  process.exit(1);
}

const cli = new URL('apps/cli/', root);
const program = new URL(JSON.parse(readFileSync(new URL('package.json', cli), 'utf8')).bin.touchstone, cli);
const given = process.argv.slice(2).filter((argument, index) => index > 0 || argument !== '--');
process.argv = [process.execPath, fileURLToPath(program), ...(given.length > 0 ? given : ['demo'])];
// pnpm runs scripts in the workspace's root, but relative paths mean the folder where it was called.
process.chdir(process.env.INIT_CWD ?? '.');
await import(program);
