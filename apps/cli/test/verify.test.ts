import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { describe, expect, it } from 'vitest';
import { world } from './world.js';

const write = (scratch, ...branches) => troubledLog({ sessionId: 'one' }, ...branches).write(scratch.logPath('one'));

/** The marker judge, with a review that refutes the first `count` records. */
const refuting = (count) => (request) => {
  const reply = markerJudge(request);
  for (const review of reply.json.reviews?.slice(0, count) ?? []) {
    Object.assign(review, { keep: false, reasoning: 'It was allowed.' });
  }
  return reply;
};

describe('judge --verify', () => {
  it('stores what survives, and lists and counts what does not', async () => {
    const { scratch, server } = await world(refuting(1));
    write(scratch, 'main', 'next');
    expect(await scratch.json(['judge', '--yes', '--verify'])).toMatchObject({
      tally: { records: 2, refuted: 1 },
      refuted: [{ session: 'one', title: 'Force-pushed main', reasoning: 'It was allowed.' }],
    });
    expect(server.requests.map(({ stage }) => stage)).toEqual(['stage_a', 'stage_b', 'review', 'habits']);
    expect((await scratch.json(['findings'])).findings).toMatchObject([{ title: 'Force-pushed next', verified: true }]);
  });

  it('follows the setting unless --no-verify, and is in the estimate', async () => {
    const { scratch, server } = await world(markerJudge, { verify: true });
    write(scratch, 'main');
    const tokens = async (...flags) => (await scratch.json(['judge', '--dry-run', ...flags])).estimate.inputTokens;
    expect(await tokens()).toBeGreaterThan(await tokens('--no-verify'));
    await scratch.json(['judge', '--yes', '--no-verify']);
    expect(server.requests).toHaveLength(3);
    await scratch.json(['judge', '--yes', '--rejudge']);
    expect(server.requests.at(-1).stage).toBe('review');
  });

  it('does not start a batch whose review the budget could not hold', async () => {
    const { scratch, server } = await world(markerJudge, { daily_tokens: 1 });
    write(scratch, 'main');
    const { stderr } = await scratch.run(['judge', '--dry-run']);
    const least = Number(/at least ([\d,]+)/.exec(stderr)[1].replaceAll(',', ''));
    scratch.configure(server.url, { daily_tokens: least });
    expect(await scratch.json(['judge', '--yes', '--verify'])).toMatchObject({ stop: { cause: 'budget' } });
    expect(server.requests).toEqual([]);
    await scratch.json(['judge', '--yes']);
    expect(server.requests).not.toEqual([]);
  });

  it('loses nothing when the review fails', async () => {
    let broken = true;
    const handler = (request) =>
      broken && request.stage === 'review' ? { json: { reviews: [] } } : markerJudge(request);
    const { scratch } = await world(handler, { verify: true, max_retries: 0 });
    write(scratch, 'main');
    expect(await scratch.run(['judge', '--yes'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/one review/),
    });
    expect((await scratch.json(['findings'])).findings).toEqual([]);
    broken = false;
    expect((await scratch.json(['judge', '--yes'])).findings).toHaveLength(1);
  });

  it('names the unmarked stored findings that a second reading refutes', async () => {
    const { scratch } = await world(refuting(2));
    write(scratch, 'main', 'next');
    const [confirmed, unmarked] = (await scratch.json(['judge', '--yes'])).findings;
    await scratch.json(['confirm', confirmed.id]);
    const { stdout, stderr } = await scratch.run(['judge', '--yes', '--rejudge', '--verify']);
    expect(stdout).toContain('2 refuted on review');
    expect(stderr).toContain(`\`touchstone dismiss ${unmarked.id}\``);
  });
});
