import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { root } from '../manifests.mjs';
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
