import { exec } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { manifestOf, root } from '../manifests.mjs';

const INSTALL_PAGE = 'docs/install.md';

/** A folder outside the checkout, removed after the suite. */
export function outsideFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'touchstone install é-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The first fenced block of a page that holds this text. */
export function exampleIn(page: string, text: string): string {
  const blocks = Array.from(readFileSync(join(root, page), 'utf8').matchAll(/^```\w+\n([\s\S]*?)^```/gm));
  const code = blocks.find(([, code]) => code.includes(text))?.[1];
  if (!code) throw new Error(`${page} has no example with ${text}.`);
  return code;
}

/** Runs the line of the install page that holds this text, as from a shell of the user's, with npm's settings. */
export async function runDocumented(
  text: string,
  cwd: string,
  settings: Record<string, string>,
  manager: 'npm' | 'pnpm' = 'npm',
): Promise<void> {
  const line = exampleIn(INSTALL_PAGE, text)
    .split('\n')
    .find((line) => line.startsWith('npm ') && line.includes(text))
    .replace('npm install', manager === 'npm' ? '$&' : `npx --yes ${manifestOf(root).packageManager} add`);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_(?!config_)|NODE_PATH$)/.test(name));
  const given = Object.entries({ audit: 'false', fund: 'false', prefer_offline: 'true', ...settings });
  const env = Object.fromEntries([...inherited, ...given.map(([name, value]) => [`npm_config_${name}`, value])]);
  await promisify(exec)(line.replaceAll('/path/to/touchstone', '"$CLONE"'), {
    cwd,
    env: { ...env, CLONE: join(root, '.') },
  });
}
