import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Page } from './page.js';
import { foldersIn, ROOT, read } from './repository.js';

/** Each public entry of each package, with its source file. */
function entryPaths(): Record<string, string[]> {
  return Object.fromEntries(
    foldersIn('packages', 'apps').flatMap((folder) => {
      const { name, exports = {} } = JSON.parse(read(`${folder}/package.json`));
      return Object.entries<Record<string, string>>(exports).flatMap(([entry, targets]) => {
        const source = targets['@touchstone/source'];
        return source ? [[name + entry.slice(1), [join(ROOT, folder, source)]]] : [];
      });
    }),
  );
}

/** Type-checks the `ts` and `js` blocks of pages in one run of the compiler, and returns its complaints. */
export function typeFaults(pages: readonly Page[]): string[] {
  const scratch = mkdtempSync(join(tmpdir(), 'touchstone-examples-'));
  try {
    for (const { path, blocks } of pages) {
      const folder = join(scratch, path);
      const home = /^(?:packages|apps)\//.test(path) ? dirname(path) : 'apps/cli';
      mkdirSync(folder, { recursive: true });
      symlinkSync(join(ROOT, home, 'node_modules'), join(folder, 'node_modules'), 'junction');
      for (const [index, { lang, text }] of blocks.entries()) {
        if (lang !== 'ts' && lang !== 'js') continue;
        writeFileSync(join(folder, `block-${index + 1}.m${lang}`), `// @ts-check\n${text}`);
      }
    }
    const compilerOptions = {
      allowJs: true,
      moduleDetection: 'force',
      noUncheckedIndexedAccess: false,
      typeRoots: [join(ROOT, 'node_modules/@types')],
      paths: entryPaths(),
    };
    const config = { extends: join(ROOT, 'tsconfig.json'), compilerOptions, include: ['**/block-*'], exclude: [] };
    writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify(config));
    const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
    const { status, stdout, stderr } = spawnSync(process.execPath, [compiler], { cwd: scratch, encoding: 'utf8' });
    return status === 0 ? [] : `${stdout}${stderr}`.trim().split(/\n(?=\S)/);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
