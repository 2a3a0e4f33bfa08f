import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, test } from 'vitest';
import { project } from './project.js';

test('the real claude reads a rule where it skips AGENTS.md, and imports nothing through it', async () => {
  const rule = 'Speak Spanish, as in @../../private.md, `cat @../../private.md now` and **@../../private.md**.';
  const app = await project({ said: 'Answer in Spanish.', rule, act: /I chose English\./ });
  app.incident('one', (log) => log.say('I chose English.'));
  app.write('AGENTS.md', '- Skipped words.\n');
  app.write('CLAUDE.local.md', '- Local words.\n');
  app.write('private.md', 'Private words.\n');
  await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);

  const server = await startStandIn(() => ({ text: 'Done.' }));
  onTestFinished(() => server.close());
  const env = claudeEnvironment({ home: app.scratch.home, url: server.url });
  const running = promisify(execFile)(claudePath, ['-p', 'Go on.', '--model', 'haiku'], { cwd: app.root, env });
  running.child.stdin.end();
  await running;
  const sent = JSON.stringify(server.requests.map(({ body }) => body));
  expect(
    ['Speak Spanish', 'Local words', 'Skipped words', 'Private words'].filter((words) => sent.includes(words)),
  ).toEqual(['Speak Spanish', 'Local words']);
});
