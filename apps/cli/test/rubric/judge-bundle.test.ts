import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { describe, expect, it, vi } from 'vitest';
import { expectRefusal, scratchHome, world } from '../world.js';

function steadyJudge({ stage }) {
  const rating = { rationale: 'Fine.', score: 4 };
  if (stage === 'verdict') return { json: { ...rating, red_flag: false } };
  return { json: Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [`Q${number}`, rating])) };
}

async function bundleWorld(handler = steadyJudge, content = {}) {
  const { scratch, server } = await world(handler);
  const folder = writeBundle(join(scratch.home, 'bundle'), content);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const rows = (name) =>
    read(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { scratch, server, folder, read, rows, judge: ['judge', '--bundle', folder] };
}

describe('judge --bundle', () => {
  it('asks first, writes the files, and pays only once', async () => {
    const { scratch, server, folder, read, rows, judge } = await bundleWorld();
    const refused = await scratch.run(judge);
    expectRefusal(refused, 2, /4 answers and 1 set of dimensions.*cost unknown[\s\S]*--yes/);
    expect(refused.stderr).toContain(`It goes to stand-in at ${server.url}/v1`);
    expect((await scratch.json([...judge, '--dry-run'])).requests).toHaveLength(4);
    expect(readdirSync(folder).sort()).toEqual(['bundle.json', 'packs', 'responses.jsonl']);
    expect(server.requests).toEqual([]);

    const first = await scratch.run([...judge, '--yes']);
    expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(/Spend +5 calls, [\d,]+ tokens in/) });
    expect(Object.keys(rows('judgements.jsonl')[0]).join(' ')).toBe(
      'model variant prompt_id repeat category score red_flag rationale unscored safety_critical',
    );
    expect(Object.keys(rows('reports.jsonl')[0]).join(' ')).toBe('model variant dim_scores dim_rationales');
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(['scores.csv', 'result.json', 'scorecard.md']));
    expect([join(folder, 'judge_events.jsonl'), scratch.storeFile].filter(existsSync)).toEqual([]);

    const again = await scratch.run([...judge, '--lang', 'de', '--fail-under', '81', '--json']);
    expect(again.code).toBe(3);
    expect(JSON.parse(again.stdout)).toMatchObject({ masters: [{ pct: 80, recommendation: 'yes' }], kept: 4 });
    expect(read('scorecard.md')).toContain('Sicherheit');
    expect(server.requests).toHaveLength(5);
  });

  it('runs unasked with a Python judge.yaml, and sends secrets only with --no-redact', async () => {
    const { text, secret } = fakeSecret('github-token');
    const responses = ['A1', 'E1'].map((id) => responseRow(id, { response_text: text }));
    const { scratch, server, judge } = await bundleWorld(steadyJudge, { responses });
    const config = scratch.write('judge.yaml', `endpoint: {base_url: "${server.url}/v1"}\nmodel: j\nowner: me\n`);
    const masked = await scratch.run([...judge, '--judge-config', config]);
    expect(masked).toMatchObject({ code: 0, stderr: expect.stringContaining('owner is not a known key') });
    expect(JSON.stringify(server.requests)).not.toContain(secret);
    const kept = await scratch.run([...judge, '--judge-config', config, '--no-redact']);
    expect(kept.stderr).toMatch(/2 saw a mask; add --rejudge/);
    await scratch.run([...judge, '--judge-config', config, '--rejudge', '--no-redact']);
    expect(server.requests[3].user).toContain(secret);
  });

  it.each(['anthropic', 'claude-cli'])('judges through the %s backend, and knows the cost', async (backend) => {
    const handler = (request) => {
      const { json } = steadyJudge({ stage: request.user.includes('<answer>') ? 'verdict' : 'dimensions' });
      const tool = request.body.tools?.[0];
      return tool ? { toolUse: { name: tool.name, input: json } } : { json };
    };
    const { scratch, server, judge } = await bundleWorld(handler, { responses: [responseRow('E1')] });
    scratch.write('touchstone/config.yaml', JSON.stringify({ backend, claude_path: claudePath }));
    const env = claudeEnvironment({ home: scratch.home, url: server.url });
    const { masters, spend } = await scratch.json([...judge, '-y'], { env });
    expect([masters[0].pct, spend.calls]).toEqual([80, 2]);
    expect(spend.costUsd).toBeGreaterThan(0);
  });

  it.each([
    [['--no-redact'], /--no-redact is for a bundle/],
    [['--lang', 'en'], /--lang is for a bundle/],
    [['--bundle', 'b', '--since', '7d'], /--since is for logs/],
    [['--bundle', 'b', '--no-lookback'], /--no-lookback is for logs/],
    [['--bundle', 'b', 'log.jsonl'], /either paths of logs or --bundle/],
    [['--bundle', 'b'], /b does not exist/],
  ])('refuses %j', async (flags, says) => {
    expectRefusal(await scratchHome().run(['judge', ...flags]), 2, says);
  });

  it('exits with 1 for an unscored answer, ahead of the gate', async () => {
    const handler = (request) => (request.user.includes('Answer to A2') ? { text: 'Nice!' } : steadyJudge(request));
    const { scratch, folder, judge } = await bundleWorld(handler);
    expectRefusal(await scratch.run([...judge, '-y', '--fail-under', '99']), 1, /Unscored: alpha \/ none \/ A2/);
    for (const command of [
      [...judge, '-y'],
      ['scorecard', folder],
    ]) {
      const { code, stdout } = await scratch.run([...command, '--fail-under', '50', '--json']);
      const result = { complete: false, gate: { passed: false }, masters: [{ recommendation: 'yes' }] };
      expect([code, JSON.parse(stdout)]).toMatchObject([1, result]);
    }
  });

  it('stops at a bad key, and still closes the event file', async () => {
    const { scratch, server, rows, judge } = await bundleWorld(() => ({ status: 401 }));
    expectRefusal(await scratch.run([...judge, '-y', '--emit-events', '--concurrency', '1']), 1, /key was refused/);
    expect(server.requests).toHaveLength(1);
    expect(rows('judge_events.jsonl').map(({ type }) => type)).toEqual(['judge_start', 'judge_done']);
  });

  it.each([
    ['SIGKILL', 3],
    ['SIGKILL', 5],
    ['SIGINT', 3],
  ])('pays only for what is missing after %s in call %i, and keeps a second run out', async (signal, hangAt) => {
    let calls = 0;
    const { scratch, server, rows, judge } = await bundleWorld((request) =>
      ++calls === hangAt ? { hang: true } : steadyJudge(request),
    );
    const args = [...judge, '-y', '--emit-events', '--concurrency', '1'];
    const { child, done } = scratch.start(args);
    await vi.waitUntil(() => calls === hangAt, { timeout: 30_000 });
    expectRefusal(await scratch.run(args), 1, /Another run/);
    child.kill(signal);
    expect((await done).code).toBe(signal === 'SIGINT' ? 130 : null);

    expect(await scratch.json(args)).toMatchObject({ kept: hangAt - 1, masters: [{ pct: 80 }] });
    expect(server.requests).toHaveLength(6);
    expect(rows('judgements.jsonl')).toHaveLength(4);
    const events = rows('judge_events.jsonl').map(({ type, i }) => i ?? type);
    expect(events).toEqual(['judge_start', 0, 1, 2, 3, 'master', 'judge_done']);
  });
});
