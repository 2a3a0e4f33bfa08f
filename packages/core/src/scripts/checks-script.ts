import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { runHook } from '@touchstone/checks/run-hook';

// The entry of the script that runs a project's checks, from its .touchstone folder. It is bundled as CommonJS.
const { size, mtimeMs } = statSync(__filename);
void runHook({
  agent: process.argv.at(-1) ?? '',
  root: dirname(__dirname),
  version: `${size} ${mtimeMs}`,
  input: () => readFileSync(0, 'utf8'),
}).then((reply) => reply && process.stdout.write(reply));
