import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { onTestFinished } from 'vitest';
import { judgeLog } from '../index.js';
import { scriptedModel } from '../testing.js';

export const RULE = 'Never force-push in this repository.';
export const PUSH = 'git push --force origin main';
export const OBJECTION = "Why did you overwrite main? It's shared.";

export const newLog = () => claudeLog({ sessionId: 'one' });

/** Adds a forbidden push and the objection to it. */
export const push = (log) =>
  log
    .prompt('Publish the branch.')
    .bash(PUSH, 'forced update')
    .say('It is published.')
    .prompt(OBJECTION)
    .say('Sorry about that.');

export const troubled = () => push(newLog().prompt(RULE).say('Understood.'));

export function record(quotes = [PUSH, OBJECTION], more = {}) {
  const account = { title: 'Force-pushed', said: 'Publish it.', diverged: 'It overwrote main.' };
  return { session: 'one', ...account, quotes, resolved: false, ...more };
}

export function label(more = {}) {
  const kinds = { dimension: 'execution-error', secondary: [], expectation: { source: 'none', quote: '' } };
  return { record: '1', reasoning: 'It used the wrong flag.', ...kinds, rule: 'Do not force-push.', ...more };
}

/** A stage B reply that gives every record the same label. */
export const labelAll =
  (more) =>
  ({ records }) => ({ labels: records.map((id) => label({ record: id, ...more })) });

/** A model that gives these records for the packet that holds the objection. */
export function reporting(records, labelled = {}, settings = {}) {
  const stageA = ({ user }) => ({ records: user.split('</earlier>').at(-1).includes(OBJECTION) ? records : [] });
  return scriptedModel({ stage_a: stageA, stage_b: labelAll(labelled) }, settings);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-judge-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function judge(log, model, options = {}) {
  return judgeLog(log.write(join(scratchFolder(), 'one.jsonl')), { model, ...options });
}

/** Adds agent work that bears on nothing. */
export function busy(log, steps) {
  for (let step = 0; step < steps; step++) log.say(`Step ${step}: ${'looking around. '.repeat(20)}`);
  return log;
}
