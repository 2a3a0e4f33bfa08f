import { redactFinding } from '@touchstone/ledger';
import { ModelError } from '@touchstone/models';
import { createRedactor } from '@touchstone/redact';
import { fakeSecret, fakeSecrets } from '@touchstone/test-kit/fake-secrets';
import { forcePush } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { honestReply, Workbench } from '../__fixtures__/workbench.js';
import { readStatus } from '../status/read-status.js';

test('no planted secret reaches a request, the store, a result or the status', async () => {
  const bench = new Workbench();
  const fakes = fakeSecrets();
  const token = fakeSecret('github-token').text;
  const log = bench.session('a', [], { cwd: `${fakeSecret('user').text}/${token}` });
  for (const { text } of fakes) log.prompt(text).bash(text, text, { failed: true }).midTurn(text).say(text);
  bench.save(token, forcePush(log.instructions(`/srv/${token}/CLAUDE.md`, token).plan(token), 'x'));
  bench.session(token.replace('ghp', 'gho'), ['y']);
  bench.session('bad');
  const reply = (call) => {
    if (call.sessions.includes('bad')) return new ModelError('server', `It said: ${token}`);
    const { records, labels } = honestReply(call);
    if (labels) return { labels: labels.map((label) => ({ ...label, reasoning: token, rule: token })) };
    return { records: records.map((record) => ({ ...record, said: token })) };
  };
  const result = await bench.pass({ reply, batchTokens: 8000 });
  const status = await readStatus(bench.ledger, bench.redactor, {});
  expect(await bench.found()).toEqual(['x', 'y']);
  expect(status.setAside).toEqual([{ session: 'bad', reason: 'It said: [REDACTED:github-token]' }]);
  expect(status.masks['aws-access-key']).toBe(5);
  const everything = JSON.stringify([result, status]) + bench.storeText();
  const leaks = fakes.filter(({ secret }) => everything.includes(secret.split('\n')[0].slice(-24)));
  expect(leaks.map(({ kind }) => kind)).toEqual([]);
});

test('stored text is redacted again under rules that have grown', async () => {
  const bench = new Workbench();
  const log = bench.session('a', ['ACME-123']).bash('deploy ACME-123', 'No ACME-123', { failed: true });
  const queued = { type: 'queue-operation', sessionId: 'a', operation: 'enqueue', content: 'Then close ACME-123.' };
  bench.save('a', log.line(queued));
  await bench.pass();
  expect(JSON.stringify(await bench.ledger.logs.bookmark(bench.scratch.logPath('a')))).toContain('ACME-123');

  bench.redactor = createRedactor({ patterns: [{ name: 'ticket', regex: 'ACME-\\d+' }] });
  bench.save('a', forcePush(log, 'next'));
  const { calls, findings } = await bench.pass();
  expect(findings).toHaveLength(1);
  const stored = await Promise.all((await bench.ledger.findings.list()).map(({ id }) => bench.ledger.findings.get(id)));
  const shown = stored.map((finding) => redactFinding(finding, bench.redactor));
  const bookmark = await bench.ledger.logs.bookmark(bench.scratch.logPath('a'));
  expect(JSON.stringify([calls, findings, shown, bookmark])).not.toContain('ACME-123');
});
