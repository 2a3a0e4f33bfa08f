import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { restoreEnvironment } from './environment.js';
import { hookCommand, isHookCommand, lastingNode } from './hook-command.js';

test("keeps the session's Path, as Windows spells it", () => {
  const env = restoreEnvironment({ PATH: 'C:\\then' }, { Path: 'C:\\now' }, 'win32');
  expect(Object.entries(env).filter(([name]) => /^path$/i.test(name))).toEqual([['PATH', 'C:\\now;C:\\then']]);
});

test('a POSIX shell reads Windows paths in the hook command back unchanged', () => {
  const node = 'C:\\Program Files (x86)\\nodejs\\node.exe';
  const [program, dataFolder] = ["C:\\Users\\O'Néill\\touchstone.js", '\\\\server\\home$\\touchstone'];
  const command = hookCommand({ node, program, dataFolder });
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
  expect(words.trimEnd().split('\n')).toEqual([node, program, 'hook', 'run', '--data-folder', dataFolder]);
  expect(isHookCommand(command)).toBe(true);
});

test("names Homebrew's Node by the link that survives an upgrade", () => {
  const brew = realpathSync(mkdtempSync(join(tmpdir(), 'brew-')));
  onTestFinished(() => rmSync(brew, { recursive: true }));
  const keg = join(brew, 'Cellar', 'node@24', '24.1.0');
  const node = join(keg, 'bin', 'node');
  for (const folder of [join(keg, 'bin'), join(brew, 'opt')]) mkdirSync(folder, { recursive: true });
  writeFileSync(node, '');
  expect(lastingNode(node)).toBe(node);
  symlinkSync(keg, join(brew, 'opt', 'node@24'));
  expect(lastingNode(node)).toBe(join(brew, 'opt', 'node@24', 'bin', 'node'));
});
