import { beforeAll, describe } from 'vitest';
import { checkInstalledCli } from './installed-cli.js';
import { outsideFolder, runDocumented } from './outside.js';

describe.runIf(import.meta.env.MODE === 'full')('the last commit, from a git URL', () => {
  const prefix = outsideFolder();
  beforeAll(() => runDocumented('git+file://', prefix, { prefix }));
  checkInstalledCli(prefix);
});
