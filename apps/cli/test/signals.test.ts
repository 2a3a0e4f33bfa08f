import { randomBytes } from 'node:crypto';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { scratchHome } from './world.js';

it('reports friction by project and week, with redacted examples and forks counted once', async () => {
  const scratch = scratchHome();
  const token = `ghp_${randomBytes(18).toString('hex')}`;
  const original = claudeLog({ sessionId: 'one' })
    .prompt('Tidy up.')
    .bash('ls', 'src')
    .bash('ls', 'src')
    .reject(`deploy ${token}`)
    .prompt('Go on.');
  scratch.write('logs/one.jsonl', `${original}`);
  scratch.write('logs/two.jsonl', `${original.fork('two').bash('make', 'ok').interrupt()}`);
  const later = claudeLog({ sessionId: 'three', cwd: '/home/dev/code/shop', start: '2026-11-10T09:00:00Z' });
  scratch.write('logs/three.jsonl', `${later.prompt('Clean.').reject('rm -r src', 'Not \u001b[2Jthat.')}`);

  const { signals } = await scratch.json(['scan', 'logs']);
  const first = { interruptions: 1, rejections: 1, editRetries: 0, repeatedCalls: 1 };
  expect(signals).toMatchObject({
    totals: { ...first, rejections: 2 },
    projects: [
      { project: 'app', ...first },
      {
        project: 'shop',
        examples: [{ kind: 'rejections', session: 'three', text: expect.stringContaining('rm -r src') }],
      },
    ],
    weeks: [
      { week: '2026-W45', ...first },
      { week: '2026-W46', rejections: 1 },
    ],
  });
  expect(JSON.stringify(signals)).toContain('Bash deploy');
  expect(JSON.stringify(signals)).not.toContain(token);

  const { stdout } = await scratch.run(['scan', 'logs']);
  expect(stdout).toMatch(/not judged[\s\S]*2026-W45 +1 +1 +0 +1\n[\s\S]*app: Bash ls \(2 times\)/);
  expect(stdout).not.toContain('\u001b');
});
