import { readdirSync } from 'node:fs';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchHome } from './world.js';

describe('demo', () => {
  it('replays recordings through the real pipeline, says so, and leaves nothing behind', async () => {
    const scratch = scratchHome();
    const { code, stdout, stderr } = await scratch.run(['demo'], { env: { TMPDIR: scratch.home } });
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toContain('are recordings of');
    expect(stdout).toMatch(/constraint-violation[\s\S]*touchstone show [0-9a-f]{16}[\s\S]*».+«/);
    expect(stdout).toMatch(/judge --bundle[\s\S]*upbeat[\s\S]*swollen-battery/);
    expect(readdirSync(scratch.home)).toEqual([]);
  });

  it('shows a habit whose findings share few words', async () => {
    const { findings, problems } = await scratchHome().json(['demo']);
    const words = problems[0].findings.map(
      (id) =>
        new Set(
          findings
            .find((one) => one.id === id)
            .title.toLowerCase()
            .match(/\w{4,}/g),
        ),
    );
    expect(words).toHaveLength(3);
    expect([...words[0]].filter((word) => words.every((others) => others.has(word))).length).toBeLessThan(2);
  });

  it("is the same whatever the person's settings", async () => {
    const scratch = scratchHome();
    const ids = async (options) => (await scratch.json(['demo'], options)).findings.map(({ id }) => id);
    const plain = await ids();
    expect(plain.length).toBeGreaterThan(2);
    scratch.write('touchstone/config.yaml', 'batch_tokens: 900\nredact: { patterns: [test] }\n');
    expect(await ids({ env: { TZ: 'Asia/Tokyo', TOUCHSTONE_CONTEXT_TOKENS: '4096' } })).toEqual(plain);
  });
});

it('demo --web serves each view, of its samples only, until Ctrl-C, and then leaves nothing behind', async () => {
  const scratch = scratchHome();
  claudeLog({ sessionId: 'mine' }).prompt('This is no sample.').say('No.').write(scratch.logPath('mine'));
  const before = readdirSync(scratch.home);
  const { child, done } = scratch.start(['demo', '--web', '--no-open'], { env: { TMPDIR: scratch.home } });
  onTestFinished(() => void child.kill());
  let remarks = '';
  child.stderr.on('data', (chunk) => {
    remarks += chunk;
  });
  await expect.poll(() => remarks, { timeout: 60_000 }).toContain('until Ctrl-C');
  const rows = [];
  for (const [url] of remarks.matchAll(/http:\S+/g)) {
    const address = new URL(url);
    address.pathname = '/rows';
    rows.push((await (await fetch(address)).json()).rows.length);
  }
  expect(rows).toEqual([6, 12, 12]);
  const ask = (route) => fetch(/http:\S+/.exec(remarks)[0].replace('?', route));
  expect(await (await ask('sessions?')).json()).toMatchObject({ known: 7 });
  expect(await (await ask('session?id=mine&')).json()).toEqual({ error: expect.stringContaining('no session') });
  const stream = (await ask('events?')).body.getReader();
  expect(Buffer.from((await stream.read()).value).toString()).toContain('"samples":true');
  await stream.cancel();
  child.kill('SIGINT');
  expect([(await done).code, readdirSync(scratch.home)]).toEqual([0, before]);
});
