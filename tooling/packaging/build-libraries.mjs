// Builds every library that has no tsup config of its own. One process for all of them is several times quicker than one each.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { manifestOf, root } from './manifests.mjs';

const folders = ['packages', 'apps']
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(root, parent, name)))
  .filter((folder) => existsSync(join(folder, 'package.json')) && !existsSync(join(folder, 'tsup.config.mjs')));

for (const folder of folders) {
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: folder,
    entryPoints: Object.values(manifestOf(folder).exports).map((targets) => ({
      in: targets['@touchstone/source'],
      out: targets.default.replace(/^\.\/dist\/|\.js$/g, ''),
    })),
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
  });
}
const tsc = join(root, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--build', '--force', ...folders], { stdio: 'inherit' });
