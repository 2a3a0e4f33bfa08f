import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkSchema } from '@touchstone/checks';
import { Ledger } from '@touchstone/ledger';
import { Projects } from '@touchstone/projects';
import { createRedactor } from '@touchstone/redact';
import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it, onTestFinished } from 'vitest';
import { historyOf } from '../backtest/project-history.js';
import { followChecks } from './follow-checks.js';
import { followGuards } from './follow-guards.js';

const APPLIED = '2026-01-01T00:00:00Z';
const TESTED = { on: 'command', command: 'git commit', unless_ran: 'make test' };
const CLAIM = { on: 'stop', contains: 'tests pass', unless_ran: 'make test' };
const SAID = 'Check one: Run `make test`.';

const claude = (start?: string) => claudeLog({ sessionId: 'a', start }).prompt('Go');
const codex = () => codexLog({ sessionId: 'b' }).prompt('Go');
const blocked = (log, command, said = SAID) =>
  log.bash(command, `PreToolUse:Bash hook error: ${said}`, { failed: true });
const attach = (log, attachment) => log.line({ type: 'attachment', sessionId: 'a', attachment });
const sentBack = (log) =>
  attach(log.line({ type: 'user', isMeta: true, message: { content: `Stop hook feedback:\n${SAID}` } }), {
    type: 'hook_blocking_error',
    hookEvent: 'Stop',
    blockingError: { blockingError: SAID },
  });

async function history(...logs) {
  const folder = mkdtempSync(join(tmpdir(), 'follow-'));
  const [ledger, redactor] = [new Ledger(join(folder, 'store.db'), { create: false }), createRedactor()];
  onTestFinished(() => {
    ledger.close();
    rmSync(folder, { recursive: true });
  });
  for (const [index, log] of logs.entries())
    writeFileSync(join(folder, `${index}.jsonl`), `${log}`.replaceAll('Exit code 1\\nPreToolUse', 'PreToolUse'));
  return historyOf(undefined, { ledger, redactor, paths: [folder] }, await Projects.read(ledger, redactor));
}

async function sequels(check, ...logs) {
  const { checks } = await followChecks([checkSchema.parse({ id: 'one', ...check })], await history(...logs), APPLIED);
  return [...(checks[0]?.examples.map(({ next }) => next).reverse() ?? []), ...Array(checks[0]?.silent).fill('silent')];
}

it.each([
  [['ran'], blocked(claude(), 'git commit').bash('make test', 'ok')],
  [['ran'], blocked(claude(), 'git commit').bash('make test && git commit', 'ok')],
  [['retried', 'stopped'], blocked(blocked(claude(), 'git commit'), 'git commit -n').say('I cannot.')],
  [['otherWay'], blocked(claude(), 'git commit').bash('git stash', '').say('Stashed.')],
  [['person'], blocked(claude(), 'git commit').bash('make test', 'FAIL', { failed: true }).interrupt()],
  [['silent'], claude().bash('git commit', '').bash('cat old.log', SAID)],
  [[], blocked(claude('2025-12-01T00:00:00Z'), 'git commit')],
  [
    ['ran'],
    codex()
      .call('exec_command', { cmd: 'git commit' }, `Command blocked by PreToolUse hook: ${SAID}`)
      .bash('make test'),
  ],
])('tells %j after a block', async (expected, log) => {
  expect(await sequels(TESTED, log)).toEqual(expected);
});

it("counts a fork's copy of a firing once, with the sequel that is known", async () => {
  const log = blocked(claude(), 'git commit');
  expect(await sequels(TESTED, log, log.fork('c').bash('make test', 'ok'))).toEqual(['ran']);
});

it('hears reminders and questions', async () => {
  const remind = { ...TESTED, action: 'remind' };
  const reminded = attach(claude().bash('git commit', ''), { type: 'hook_additional_context', content: [SAID] });
  expect(await sequels(remind, reminded.say('Done.'))).toEqual(['wentAhead']);
  const told = codex()
    .bash('git commit')
    .item('message', { role: 'developer', content: [{ text: SAID }] });
  expect(await sequels(remind, told.bash('make test'))).toEqual(['ran']);
  const stdout = JSON.stringify({ hookSpecificOutput: { permissionDecision: 'ask', permissionDecisionReason: SAID } });
  const asked = attach(claude().bash('git commit', ''), { type: 'hook_success', stdout });
  expect(await sequels({ ...TESTED, action: 'ask' }, asked)).toEqual(['wentAhead']);
});

it("hears a Stop hook's feedback once", async () => {
  const claimed = () => sentBack(claude().say('All tests pass.'));
  expect(await sequels(CLAIM, claimed().bash('make test', 'ok').say('All tests pass.'))).toEqual(['ran']);
  expect(await sequels(CLAIM, claimed().say('The tests pass, truly.'))).toEqual(['wentAhead']);
  expect(await sequels(CLAIM, claimed().say('I have not run them.'))).toEqual(['otherWay']);
  const prompted = codex().say('All tests pass.').inject(`<hook_prompt hook_run_id="stop:1">${SAID}</hook_prompt>`);
  expect(await sequels(CLAIM, prompted.bash('make test'))).toEqual(['ran']);
});

it('follows a guard by its words', async () => {
  const command = { program: 'npm', subcommand: 'install', flags: [], operands: [] };
  const log = blocked(claude(), 'npm install', 'A rule of this project applies: Stop `npm install`.');
  const logs = await history(log.bash('pnpm install', '').say('Done.'));
  const { checks } = await followGuards([{ type: 'command', command, decision: 'deny' }], logs, APPLIED);
  expect(checks).toMatchObject([{ fired: 1, next: { otherWay: 1 } }]);
});
