import { Scratch } from '@touchstone/test-kit/scratch';
import { onTestFinished } from 'vitest';
import { Ledger } from '../ledger.js';

/** A store in a folder of its own. `open` gives another connection each time, as another process would have. */
export function scratchStore() {
  const scratch = new Scratch();
  const opened = [];
  onTestFinished(() => {
    for (const ledger of opened) ledger.close();
    scratch.remove();
  });
  const open = (options = {}) => {
    opened.push(new Ledger(scratch.storeFile, options));
    return opened.at(-1);
  };
  return { scratch, path: scratch.storeFile, open };
}

export const HOUR = 3_600_000;

export const begin = (ledger, budget = {}) =>
  ledger.beginRun({ trigger: 'manual', model: 'm', leaseMs: HOUR, budget: { dailyTokens: 1e6, ...budget } });

export const call = (inputTokens = 900, costUsd = 0.01) => ({
  stage: 'stage_a',
  model: 'm',
  destination: 'loopback',
  bytes: 12,
  hash: 'abc',
  ceiling: { inputTokens, outputTokens: 100, costUsd },
});

export const log = (session = 'one', project = 'app') => ({
  path: `/logs/${session}.jsonl`,
  shownPath: `/logs/${session}.jsonl`,
  size: 100,
  mtimeMs: 1,
  session,
  agent: 'claude-code',
  project: { id: project, name: project, root: `/code/${project}` },
});

export const change = (id, fields = {}, rest = {}) => ({
  finding: { id, session: 'one', dimension: 'overreach', title: `Title ${id}`, context: [], ...fields },
  beside: [],
  ...rest,
});

export const commit = (run, fields = {}) => {
  const bookmark = { cursor: { position: { offset: 100, crc: 0 }, skip: 0 }, progress: { turn: 2 } };
  const window = { log: log(), reading: 0, bookmark, complete: true, keys: [], sources: [], masks: {}, changes: [] };
  return run.commit([{ ...window, ...fields }], { batches: 1, findings: 0, tally: { records: 3, lookback: 2 } });
};
