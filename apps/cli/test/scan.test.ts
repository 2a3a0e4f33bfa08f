import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { describe, expect, it } from 'vitest';
import { scratchHome } from './world.js';

const publicLogs = fileURLToPath(new URL('../../../../shared/data/transcripts', import.meta.url));

describe('scan', () => {
  it('counts what a log holds, and skips and counts a bad line', async () => {
    const scratch = scratchHome();
    const log = claudeLog({ sessionId: 'one' })
      .prompt('Tidy up.')
      .bash('ls', 'src')
      .reject('rm -r src', 'No.')
      .interrupt();
    const path = scratch.write('logs/one.jsonl', `${log}{"half\n`);
    const counts = { prompts: 1, interruptions: 1, rejections: 1, toolCalls: 2, badLines: 1 };
    expect((await scratch.json(['scan', 'logs'])).sessions).toMatchObject([
      { id: 'one', path, agent: 'claude-code', ...counts },
    ]);
    expect((await scratch.run(['scan', 'logs'])).stdout).toMatch(/skipped 1 bad line[\s\S]*about \$/);
    expect(existsSync(scratch.storeFile)).toBe(false);
  });

  it('says where it looked when there are no logs', async () => {
    const { code, stdout } = await scratchHome().run(['scan']);
    expect([code, stdout]).toEqual([0, expect.stringContaining(join('.claude', 'projects'))]);
  });

  it.skipIf(!existsSync(publicLogs))(
    'matches an independent count of public logs (skipped where ../shared/data is absent)',
    async () => {
      const expected = Object.entries(JSON.parse(readFileSync(join(publicLogs, 'expected.json'), 'utf8'))).map(
        ([name, { extra: _, ...counts }]) => [realpathSync(join(publicLogs, name)), counts],
      );
      const { sessions } = await scratchHome().json(['scan', publicLogs]);
      expect(sessions).toHaveLength(expected.length);
      expect(Object.fromEntries(sessions.map((one) => [one.path, one]))).toMatchObject(Object.fromEntries(expected));
    },
  );
});
