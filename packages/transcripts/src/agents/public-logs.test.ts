import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { eventsOf, readAll, roundTrip } from '../__fixtures__/logs.js';
import { discoverLogs, positionHolds } from '../index.js';

const folder = fileURLToPath(new URL('../../../../../shared/data/transcripts', import.meta.url));
const present = existsSync(join(folder, 'expected.json'));
const expected = present ? Object.entries(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))) : [];
const SUBAGENT = /\/agent-|019d7e3e-fae8|019ed628-d563/;

describe.skipIf(!present)('public logs (skipped where ../shared/data is absent)', () => {
  it('finds every log', async () => {
    expect(await discoverLogs({ paths: [folder] })).toHaveLength(expected.length);
  });

  it.each(expected)('counts and resumes %s', async (name, { extra, ...counts }) => {
    const path = join(folder, name);
    const whole = await readAll(path);
    expect(whole.counts).toEqual({ ...counts, ...extra, unknownLines: 0 });
    expect(whole.info).toMatchObject({ agent: name.split('/')[0], subagent: SUBAGENT.test(name) });
    expect(new Set(whole.events.map((event) => event.key)).size).toBe(whole.events.length);
    expect(await positionHolds(path, whole.end)).toBe(true);

    const middle = Math.floor(whole.lines.length / 2);
    const rest = await readAll(path, { from: roundTrip(whole.lines[middle]?.start ?? whole.end) });
    expect(rest.events).toEqual(eventsOf(whole.lines.slice(middle)));
  });
});

// The counts were made without Touchstone.
it.skipIf(!present).each([
  ['gemini-document.json', 'gemini', 1, 9],
  ['copilot-events.jsonl', 'copilot', 4, 61],
  ['pi-session.jsonl', 'pi', 88, 391],
])('counts the public log %s', async (name, agent, prompts, toolCalls) => {
  const read = await readAll(join(folder, '../other-agents', name));
  expect(read).toMatchObject({ info: { agent }, counts: { prompts, toolCalls, badLines: 0, unknownLines: 0 } });
});
