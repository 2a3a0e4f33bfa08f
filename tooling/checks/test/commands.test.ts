import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../../apps/cli/src/program.js';
import { commandReference } from '../src/command-reference.js';
import { ROOT } from '../src/repository.js';

test('the command reference is current; `pnpm --filter @touchstone/repo-checks commands` rewrites it', async () => {
  await expect(commandReference(createProgram())).toMatchFileSnapshot(join(ROOT, 'docs/reference/commands.md'));
});
