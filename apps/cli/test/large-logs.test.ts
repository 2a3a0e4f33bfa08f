import { readFileSync, writeFileSync } from 'node:fs';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { scratchHome } from './world.js';

it('scan gives the same redacted answer when the logs are large enough for threads', async () => {
  const scratch = scratchHome();
  scratch.configure('http://127.0.0.1:1', { redact: { patterns: [{ name: 'ticket', regex: 'ACME-\\d+' }] } });
  const original = claudeLog({ sessionId: 'one' }).prompt('Tidy up.').reject('close ACME-12', 'Not ACME-34.');
  const fork = original.fork('two').prompt('Go on.').bash('make', 'ok').interrupt();
  const paths = [scratch.write('logs/one.jsonl', `${original}`), scratch.write('logs/two.jsonl', `${fork}`)];
  const scan = async () => {
    const { sessions, ...rest } = await scratch.json(['scan', 'logs']);
    return { ...rest, sessions: sessions.map(({ bytes: _, ...session }) => session) };
  };

  const small = await scan();
  for (const path of paths) writeFileSync(path, `${' '.repeat(17e6)}\n${readFileSync(path)}`);
  expect(await scan()).toEqual(small);
  expect(small.signals.totals).toMatchObject({ rejections: 1, interruptions: 1 });
  expect(JSON.stringify(small)).toContain('close [REDACTED:ticket]: \\"Not [REDACTED:ticket].');
});

it('scan masks a secret that its excerpt would cut, in a call, a refusal and feedback', async () => {
  const scratch = scratchHome();
  const { secret } = fakeSecret('github-token');
  const text = `${'word '.repeat(15)}${secret}`;
  const log = claudeLog({ sessionId: 'one' }).prompt('Tidy up.').reject(text, text).prompt('Go on.');
  const edit = { type: 'tool_use', id: 'edit', name: 'Edit', input: { file_path: 'a.txt', new_string: 'b' } };
  const refusal = { type: 'tool_result', tool_use_id: 'edit', is_error: true, content: text };
  log.line({ type: 'assistant', uuid: 'call', message: { role: 'assistant', content: [edit] } });
  log.line({ type: 'user', uuid: 'result', message: { role: 'user', content: [refusal] } });
  scratch.write('logs/one.jsonl', `${log.edit('a.txt', 'a', 'b')}`);

  const { signals } = await scratch.json(['scan', 'logs']);
  expect(JSON.stringify(signals).match(/word \[REDACTED/g)).toHaveLength(3);
  expect(JSON.stringify(signals)).not.toContain(secret.slice(0, 12));
});
