import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { hookCommand } from './hook-command.js';
import { SharedSettings } from './shared-settings.js';

const folder = fs.mkdtempSync(join(tmpdir(), 'touchstone-test-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const COMMAND = hookCommand({ node: '/bin/node', program: "/it's here/touchstone.js", dataFolder: '/a b' });
const OURS = { hooks: [{ type: 'command', command: COMMAND, timeout: 10 }] };
let files = 0;

function fileWith(content) {
  const path = join(folder, `${files++}.json`);
  fs.writeFileSync(path, content);
  return path;
}
const read = (path) => fs.readFileSync(path, 'utf8');
const install = (path) => new SharedSettings(path).addHook(COMMAND).save();
const uninstall = (path) => new SharedSettings(path).removeHook().save();

test('adds only the hook, once, and takes it out again to the byte, in any style', () => {
  const groups = fc.array(fc.record({ hooks: fc.array(fc.record({ command: fc.string() })) }), { minLength: 1 });
  const hooks = fc.dictionary(fc.constantFrom('Stop', 'SessionEnd', 'PreToolUse'), groups, { minKeys: 1 });
  const settings = fc.record({ a: fc.string({ unit: 'grapheme' }), hooks, z: fc.jsonValue() }, { requiredKeys: [] });
  const styles = [fc.constantFrom('', '  ', '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\uFEFF')];
  fc.assert(
    fc.property(settings, ...styles, (value, indent, newline, mark) => {
      const text = mark + `${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', newline);
      const before = JSON.parse(text.trim());
      const path = fileWith(text);
      expect([install(path), install(path)]).toEqual([true, false]);
      const { Stop = [], SessionEnd = [] } = before.hooks ?? {};
      const after = { ...before, hooks: { ...before.hooks, Stop: [...Stop, OURS], SessionEnd: [...SessionEnd, OURS] } };
      expect(JSON.parse(read(path).trim())).toEqual(after);
      if (Object.keys(before).length > 0) {
        expect(read(path)).toBe(mark + `${JSON.stringify(after, null, indent)}\n`.replaceAll('\n', newline));
      }
      uninstall(path);
      expect(read(path)).toBe(text);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("replaces an older copy's entries, and leaves other commands that mention it", () => {
  const theirs = { command: 'notify && touchstone hook run' };
  const older = { command: '/old/node /old/touchstone.js hook run --data-folder /old', timeout: 3 };
  const Stop = [{ hooks: [older, theirs] }, null, { hooks: [{ command: 'touchstone hook run' }] }];
  const path = fileWith(JSON.stringify({ hooks: { Stop } }));
  install(path);
  expect(JSON.parse(read(path)).hooks.Stop).toEqual([{ hooks: [{ command: COMMAND, timeout: 3 }, theirs] }, null]);
  uninstall(path);
  expect(JSON.parse(read(path))).toEqual({ hooks: { Stop: [{ hooks: [theirs] }, null] } });
});

test('writes through links, even dangling ones, and keeps the mode', () => {
  const [real, missing] = [fileWith(''), join(folder, 'missing.json')];
  fs.chmodSync(real, 0o664);
  for (const target of [real, missing]) {
    fs.symlinkSync(target, `${target}.link`);
    install(`${target}.link`);
    expect(fs.readlinkSync(`${target}.link`)).toBe(target);
    expect(new SharedSettings(target).hasHook).toBe(true);
  }
  expect([real, missing].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o664, 0o600]);
});

test.each([
  ['{ // A comment.\n}', 'is not valid JSON (line 1)'],
  ['[]', 'does not hold a JSON object'],
  ['{"hooks": []}', '"hooks" that is not an object'],
  ['{"hooks": {"Stop": {}}}', '"hooks.Stop" that is not a list'],
  [Buffer.from('{"a": "\xe9"}', 'latin1'), 'is not UTF-8'],
])('refuses %s', (content, why) => {
  expect(() => install(fileWith(content))).toThrow(why);
});
