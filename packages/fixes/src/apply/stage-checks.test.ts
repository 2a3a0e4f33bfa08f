import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHECKS_FILE, checksIn, HOOK_SCRIPT, withSwitch } from '@touchstone/checks';
import { expect, onTestFinished, test } from 'vitest';
import { ProjectFiles } from './project-files.js';
import { isInPlace, makeReceipt, undoReceipt } from './receipt.js';
import { stageChecks } from './stage-checks.js';

const check = (id, command) => ({
  id,
  on: 'command',
  command: [command],
  action: 'block',
  message: "No: it's #1.\nStop.",
});
const OWN = 'id: own\n  on: read\n  path: .env';

function project(text) {
  const root = mkdtempSync(join(tmpdir(), 'checks-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, '.touchstone'));
  if (text !== undefined) writeFileSync(join(root, CHECKS_FILE), text);
  const receipts = [];
  const open = () => new ProjectFiles(root);
  const apply = (...checks) => {
    const files = open();
    const { additions, notes } = stageChecks(checks, { files, agents: ['claude-code', 'codex'], script: '//' });
    const receipt = makeReceipt(files, additions, receipts);
    receipts.push(receipt);
    files.save();
    return { receipt, notes };
  };
  const undo = ({ receipt }) => {
    const files = open();
    undoReceipt(files, receipt);
    files.save();
  };
  return { open, apply, undo };
}

test.each([
  [undefined, 0],
  ['checks:', 0],
  ['checks: # none\n# yet\n', 0],
  ['# Ours.\nchecks: [] # none\n', 0],
  [`checks:\n- ${OWN} # why`, 1],
  [`\uFEFFchecks:\n- ${OWN}\n  message: |\n    No.\n\n# The end.\n`.replaceAll('\n', '\r\n'), 1],
  ['{"checks": [{"id": "own", "on": "read", "path": ".env"}]}', 1],
])('checks go into %j, and come out leaving its bytes', (text, own) => {
  const { open, apply, undo } = project(text);
  const fixes = [apply(check('a', 'rm')), apply(check('a', 'mv'))];
  const written = open().read(CHECKS_FILE);
  expect(checksIn(written).slice(own)).toEqual([check('a', 'rm'), check('a-2', 'mv')]);
  const off = withSwitch(written, 'a', false);
  expect(checksIn(off)[own].enabled).toBe(false);
  expect(checksIn(withSwitch(off, 'a', true))[own].enabled).not.toBe(false);

  undo(fixes[0]);
  expect(fixes.map(({ receipt }) => isInPlace(open(), receipt))).toEqual([false, true]);
  undo(fixes[1]);
  expect(open().read(CHECKS_FILE)).toBe(text);
  for (const file of [HOOK_SCRIPT, '.claude/settings.json', '.codex/hooks.json'])
    expect(open().has(file)).toBe(own > 0);
});

test('a check that is there is only noted, and a faulty file is refused with its line', () => {
  const { apply } = project();
  apply(check('a', 'rm'));
  const { receipt, notes } = apply(check('b', 'rm'));
  expect([receipt.additions, notes[0]]).toEqual([[], `${CHECKS_FILE} already has this check, as a.`]);
  expect(() => project(`checks:\n- ${OWN}\n  acton: ask\n`).apply(check('a', 'rm'))).toThrow(/checks\.yaml:5:/);
});
