import { setTimeout } from 'node:timers/promises';
import { checkSchema } from '@touchstone/checks';
import { expect, test } from 'vitest';
import { placeIn } from './incident.js';
import { runBounded } from './run-bounded.js';

const checks = [checkSchema.parse({ id: 'a', on: 'stop', contains: 'done' })];

async function* endless() {
  for (let count = 0; ; count++) yield await setTimeout(20, { kind: 'message', key: `${count}`, text: 'Done.' });
}
const logs = ['old', 'new'].map((id) => ({ open: () => ({ id, place: placeIn('/app'), events: endless() }) }));

test('a run stops inside the newest log when its time is up, and takes that for no end of a turn', async () => {
  const run = await runBounded(checks, { logs }, { ms: 600 });
  expect(run).toMatchObject({ outOfTime: true, sessions: 1, runs: [{ firings: [] }] });
});

test('a run stops when it is cancelled', async () => {
  await expect(runBounded(checks, { logs }, { ms: 60_000, signal: AbortSignal.timeout(30) })).rejects.toThrow(/abort/);
});
