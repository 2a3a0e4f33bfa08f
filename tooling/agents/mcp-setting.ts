import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { twoProjects } from '../../apps/cli/test/mcp/world.js';
import { cliPath } from '../test-kit/src/scratch.js';

/** What the model is told once it has called `get_lessons` with `ASKED`. */
export const ASKED = { commands: ['git push -f'] };
export const LESSON = /1 lesson in .{1,20}shop.*Do not force-push/s;

/** The arguments of the manual's line for a program. */
export function lineFor(program: string): string[] {
  const manual = readFileSync(new URL('../../docs/reference/mcp.md', import.meta.url), 'utf8');
  return new RegExp(`\`${program} (mcp add [^\`]+)\``).exec(manual)?.[1]?.split(' ') ?? [];
}

/** A home with judged projects, its store in the usual place, and `touchstone` on the PATH. Gives a subfolder of one. */
export async function installedHome(): Promise<{ home: string; cwd: string }> {
  const { scratch, shop, remove } = await twoProjects();
  const { home, dataFolder } = scratch;
  for (const folder of ['bin', '.local/share', 'Library/Application Support'])
    mkdirSync(join(home, folder), { recursive: true });
  for (const folder of ['.local/share', 'Library/Application Support'])
    symlinkSync(dataFolder, join(home, folder, 'touchstone'));
  writeFileSync(join(home, 'bin/touchstone'), `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`, {
    mode: 0o755,
  });
  vi.stubEnv('PATH', join(home, 'bin') + delimiter + process.env.PATH);
  onTestFinished(() => remove().finally(vi.unstubAllEnvs));
  return { home, cwd: join(shop, 'src') };
}
