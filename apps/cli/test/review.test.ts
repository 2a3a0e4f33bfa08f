import { once } from 'node:events';
import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { cliPath } from '@touchstone/test-kit/scratch';
import { hasTerminal, startInTerminal } from '@touchstone/test-kit/terminal';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

/** Runs `review` over three findings in a pseudo-terminal, between two readings of the terminal's settings. */
async function startReview() {
  const { scratch } = await world();
  troubledLog({ sessionId: 'one' }, 'first', 'second', 'third').write(scratch.logPath('one'));
  await scratch.json(['judge', '--yes']);
  const line = 'echo "modes $(stty -g)"; "$NODE" "$CLI" review; echo "exit $?"; echo "modes $(stty -g)"';
  const env = { ...scratch.env, NODE: process.execPath, CLI: cliPath };
  const child = startInTerminal(line, { env });
  onTestFinished(() => child.kill());
  const closed = once(child, 'close');
  let screen = '';
  child.stdout.on('data', (chunk) => {
    screen += chunk;
  });
  let prompts = 0;
  const prompted = () => vi.waitFor(() => expect(screen.split('[q]uit >').length).toBe(prompts + 2), 30_000);
  await prompted();
  return {
    marks: async () => (await scratch.json(['findings', '--all'])).findings.map(({ mark }) => mark),
    async press(...keys) {
      for (const key of keys) {
        child.stdin.write(key);
        prompts++;
        await prompted();
      }
    },
    async leave(key) {
      child.stdin.write(key);
      await closed;
      const [before, after] = screen.match(/modes \S+/g);
      expect(after).toBe(before);
      return screen;
    },
  };
}

describe.skipIf(!hasTerminal)("review, in a terminal of util-linux's script", () => {
  it('confirms, skips, goes back and dismisses, and ends with the precision', async () => {
    const { press, leave, marks } = await startReview();
    await press('b', 'C', 'xs', '\u001B[D', 't', 'd', 'b', 'u', 'b', 'd');
    const screen = await leave('q');
    expect(await marks()).toEqual(['confirmed', 'dismissed', null]);
    expect(screen).toContain('»git push --force origin');
    expect(screen).toMatch(/Precision by your marks: 0.50 \(0.09 to 0.91\), 1 of 2 confirmed; 1 unmarked.\s+exit 0/);
  });

  it('saves a mark at once, and restores the terminal on Ctrl-C', async () => {
    const { press, leave, marks } = await startReview();
    await press('d');
    expect(await marks()).toEqual(['dismissed', null, null]);
    expect(await leave('\u0003')).toMatch(/0 of 1 confirmed; 2 unmarked.\s+exit 130/);
  });
});

it('review refuses without a terminal', async () => {
  expectRefusal(await scratchHome().run(['review'], { input: 'ccc' }), 2, /needs a terminal.*confirm ID/);
});
