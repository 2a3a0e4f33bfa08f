import { parseCommand } from '@touchstone/shell';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Guard } from './guard.js';
import { commandText } from './guard-rule.js';
import { hookCall } from './hook-call.js';

const place = { root: '/home/dev/app', cwd: '/home/dev/app', home: '/home/dev' };
const command = (text) => parseCommand(text.split(' '));
const ban = (text) => ({ type: 'command', command: command(text), decision: 'deny' });
const bash = (text) => hookCall('Bash', { command: text });
const edit = (path, added = '', removed = '') =>
  hookCall('Edit', { file_path: path, new_string: added, old_string: removed });
const stops = (rule, call) => new Guard([rule], place).call(call) !== undefined;

describe('a command rule', () => {
  it.each([
    'git push origin main --force',
    'git push -uf origin x',
    'git push origin +main',
    'git -C ../x -c a=b push -f',
    '/usr/bin/git push "--force"',
    'cd x && (true; git push -f) | cat',
    'A=1 env -u B C=2 sudo -u me timeout 5 git push -f',
    'mise exec node@22 -- direnv exec . dotenv -e .env -- cross-env A=1 rtk git push -f',
    'flock -w 5 /tmp/lock conda run -n app uv --directory api run --extra dev git push -f',
    "watch -n 5 'git push -f'",
    "nix-shell -p git --run 'git push -f'",
    'pwsh -NoProfile -Command "cd web; git push -f"',
    'cmd /c git push -f',
    'echo main | xargs -n 1 git push -f origin',
    `bash -lc "sh -c 'git push -f'"`,
    'echo "$(git push -f)"',
    'x=`git push -f`',
    'eval "git push -f"',
    'for b in a b; do\n git push \\\n -f origin $b; done',
    'bash <<EOF\ngit push -f\nEOF',
    String.raw`find . -name x -exec git push -f \;`,
    String.raw`g\it pu'sh' -f`,
  ])('stops %s', (text) => expect(stops(ban('git push --force'), bash(text))).toBe(true));

  it.each([
    'git push',
    'git push --force-with-lease',
    'git push -f --dry-run',
    'git push && rm -f x',
    'git commit -m "git push --force"',
    "echo '$(git push -f)' # git push -f",
    'cat <<EOF\ngit push -f\nEOF',
    'git fetch --force',
  ])('lets %s pass', (text) => expect(stops(ban('git push --force'), bash(text))).toBe(false));

  it.each([
    ['npm install', 'npm --prefix web i -D x', true],
    ['npm install', 'npm view install', false],
    ['npm install', 'pnpm install', false],
    ['npm install', 'echo "npm install"', false],
    ['npm install', 'command -v npm install', false],
    ['pip install', 'python3 -m pip install x', true],
    ['pip install', 'uv pip install x', false],
    ['rm -rf', 'rm -f -R x', true],
    ['rm -rf', 'rm -r x', false],
    ['git commit --no-verify', 'git commit -nm x', true],
    ['git commit --no-verify', 'git commit -m "-n"', false],
    ['git push main', 'git push origin HEAD:main', true],
    ['git push main', 'git push origin main:topic', false],
  ])('%s against %s: %s', (rule, text, stopped) => expect(stops(ban(rule), bash(text))).toBe(stopped));

  it('takes any text', () => {
    const pieces = fc.constantFrom(...'$( ) ` " \' \\ ; && | < << > { } sh -c env eval x if do \n'.split(' '), ' ');
    const scripts = fc.array(pieces, { maxLength: 30 }).map((all) => all.join(''));
    fc.assert(
      fc.property(scripts, (text) => !stops(ban('git push'), bash(text))),
      { seed: 6, numRuns: 500 },
    );
  });
});

it.each([
  [edit('/home/dev/app/src/gen/a.ts'), true],
  [edit('/home/dev/app/src/general.ts'), false],
  [edit('/home/dev/other/src/gen/a.ts'), false],
  [bash('cd src && echo x > gen/a.ts'), true],
  [bash('(cd src); echo x > gen/a.ts'), false],
  [bash("sed -i 's/a/b/' ~/app/lib/../src/gen/a.ts"), true],
  [bash('cp src/gen/a.ts /tmp/a 2>&1'), false],
  [hookCall('apply_patch', { command: '*** Begin Patch\n*** Update File: src/gen/a.ts\n+x\n*** End Patch' }), true],
])('a path rule against %j: %s', (call, stopped) => {
  expect(stops({ type: 'path', path: 'src/gen', access: 'write', decision: 'deny' }, call)).toBe(stopped);
});

it.each([
  ['git push', 'main', true],
  ['git push -u origin HEAD', 'main', true],
  ['git push -o ci.skip origin', 'main', true],
  ['git push origin "$(git branch --show-current)"', 'main', true],
  ['git push --all', 'topic', true],
  ['git switch main && git merge topic && git push', 'topic', true],
  ['git push', 'topic', false],
  ['git push', undefined, false],
  ['git push --tags', 'main', false],
  ['git push origin HEAD:topic', 'main', false],
  ['git checkout -b topic && git push -u origin HEAD', 'main', false],
  ['git -C ../other push', 'main', false],
])('a ban on pushing to main, against %s on %s: %s', (text, branch, stopped) => {
  expect(new Guard([ban('git push main')], { ...place, branch }).call(bash(text)) !== undefined).toBe(stopped);
});

describe('PowerShell', () => {
  const rules = [
    ban('git push --force'),
    ban('rm -rf'),
    { type: 'path', path: 'tests', access: 'delete', decision: 'deny' },
    { type: 'path', path: 'src/gen', access: 'write', decision: 'deny' },
    { type: 'path', path: '**/.env', access: 'read', decision: 'deny' },
  ];
  const isStopped = (text) => new Guard(rules, place).call(hookCall('PowerShell', { command: text })) !== undefined;

  it.each([
    'Remove-Item tests\\a.ts',
    'del -LiteralPath a.ts, ".\\tests\\b.ts" -ErrorAction Stop',
    'Get-ChildItem tests -Recurse | Where-Object { $_.Length } | remove-item',
    'Set-Location tests; ri a.ts',
    'rm -Recurse -Force build',
    '$text = Get-Content -Raw web\\.env',
    '$text=gc .env',
    'sls -Pattern KEY -Path .env',
    "@'\nx\n'@ | Set-Content -Encoding utf8 src\\gen\\a.ts",
    "'x' > src\\gen\\a.ts",
    'Copy-Item a.ts -Destination src\\gen',
    'if ($ok) { git push `\n -f } else { exit 1 }',
    '& "C:\\Program Files\\Git\\git.exe" push -f 2>&1',
    'Write-Host "Done: $(git push -f)"',
    'iex "git push -f"',
    "Start-Process git -ArgumentList 'push','-f' -Wait",
  ])('stops %s', (text) => expect(isStopped(text)).toBe(true));

  it.each([
    "git commit -m @'\nIt's done\ngit push -f\n'@",
    '$note = @"\ngit push -f\n"@',
    "$note = 'git push -f' # git push -f\n<#\ngit push -f\n#>",
    'Write-Host "C:\\" "; git push -f"',
    'Remove-Item tests\\a.ts -WhatIf',
    'rm -Force a.ts',
    'Copy-Item src\\gen\\a.ts b.ts',
    'Set-Content a.md -Value src\\gen\\a.ts',
  ])('lets %s pass', (text) => expect(isStopped(text)).toBe(false));

  it('takes any text', () => {
    const pieces = fc.constantFrom(...'$( ) ` " \' @\' \'@ @" "@ ; && | & > { } <# # , $a = iex x \n'.split(' '), ' ');
    const scripts = fc.array(pieces, { maxLength: 30 }).map((all) => all.join(''));
    fc.assert(
      fc.property(scripts, (text) => !isStopped(text)),
      { seed: 6, numRuns: 500 },
    );
  });
});

it('a text rule stops only an edit that adds the text to its kind of file', () => {
  const rule = { type: 'text', text: 'console.log', extensions: ['.ts'] };
  const calls = [
    edit('a.ts', 'console.log(1)'),
    edit('a.md', 'console.log(1)'),
    edit('a.ts', 'console.log(2)', 'console.log(1)'),
  ];
  expect(calls.map((call) => stops(rule, call))).toEqual([true, false, false]);
});

it('a required command is owed from an edit until it has run', () => {
  const after = (rule, ...calls) => {
    const guard = new Guard([{ type: 'required', command: command('pnpm test'), ...rule }], place);
    return [calls.map((call) => guard.call(call)).at(-1), guard.endTurn(), guard.endTurn()].map(Boolean);
  };
  expect(after({}, bash('pnpm test'), edit('a.ts'))).toEqual([false, true, false]);
  expect(after({}, edit('a.ts'), bash('pnpm run test | tail'))).toEqual([false, false, false]);
  expect(after({}, edit('README.md'))).toEqual([false, false, false]);
  const before = { before: command('git commit') };
  expect(after(before, edit('a.ts'), bash('git commit -m x'))).toEqual([true, false, false]);
  expect(after(before, edit('a.ts'), bash('pnpm test && git commit -m x'))).toEqual([false, false, false]);
});

it.each(['docker-compose up', 'docker compose up', 'bun run test', 'bun test', 'pip3 install a', 'python3 a.py'])(
  '%s is written out as it was spelt',
  (text) => expect(commandText(command(text))).toBe(text),
);
