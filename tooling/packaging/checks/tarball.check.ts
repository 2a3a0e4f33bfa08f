import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { manifestOf, root } from '../manifests.mjs';
import { BINDING, checkInstalledCli, packageIn } from './installed-cli.js';
import { outsideFolder, runDocumented } from './outside.js';

const full = import.meta.env.MODE === 'full';

describe(full ? 'the tarball' : "the tarball, with the workspace's compiled SQLite", () => {
  const prefix = outsideFolder();
  beforeAll(async () => {
    await runDocumented('release/touchstone-', root, { prefix, ignore_scripts: String(!full) });
    if (!full) cpSync(join(root, BINDING), join(packageIn(prefix), BINDING));
  });
  checkInstalledCli(prefix);
});

it('depends on the version of better-sqlite3 that the store is tested with', () => {
  const { version } = manifestOf(join(root, 'packages', 'ledger', 'node_modules', 'better-sqlite3'));
  expect(manifestOf(root).dependencies).toEqual({ 'better-sqlite3': version });
});
