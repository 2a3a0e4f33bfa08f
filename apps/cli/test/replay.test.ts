import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { describe, expect, it } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const ofStage = (folder, stage) => filesIn(folder).filter((path) => readFileSync(path, 'utf8').includes(`"${stage}"`));

async function logWorld(handler = markerJudge, sessions = ['one']) {
  const { scratch, server } = await world(handler);
  for (const sessionId of sessions) troubledLog({ sessionId }, 'main').write(scratch.logPath(sessionId));
  const [folder, logs] = [join(scratch.home, 'replies'), join(scratch.home, '.claude')];
  const record = ['judge', logs, '--yes', '--rejudge', '--record', folder];
  return { scratch, server, folder, record, replay: ['judge', logs, '--replay', folder] };
}

describe('recordings of logs', () => {
  it('replays with no config, consent or spend', async () => {
    const { scratch, server, folder, record, replay } = await logWorld();
    const recorded = await scratch.json(record);
    expect(recorded.recordings).toMatchObject({ replayed: 0, paid: 3, missed: 0 });
    expect([folder, ...filesIn(folder)].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o600, 0o600, 0o600,
    ]);

    const other = scratchHome();
    const replayed = await other.json([...replay, '--budget', '0']);
    expect(replayed).toMatchObject({ recordings: { replayed: 3, paid: 0 }, spend: { calls: 0, inputTokens: 0 } });
    expect(replayed.findings).toMatchObject([{ id: recorded.findings[0].id, model: 'stand-in' }]);
    expect(server.requests).toHaveLength(3);
  });

  it('reports a miss and loses nothing; --record then pays for it alone', async () => {
    const { scratch, server, folder, record, replay } = await logWorld();
    await scratch.json(record);
    writeFileSync(ofStage(folder, 'stage_b')[0], '{');
    const other = scratchHome();
    expectRefusal(await other.run(replay), 1, /is damaged[\s\S]*1 call replayed, 0 paid for, 1 missed \(1 stage_b\)/);
    const status = await other.json(['status']);
    expect(status).toMatchObject({ pause: null, lastFailure: null, setAside: [], sessions: { unread: 1 } });

    expect((await scratch.run([...replay, '--rejudge'])).code).toBe(1);
    expect((await scratch.json(['findings'])).findings).toHaveLength(1);
    expect(await scratch.json(record)).toMatchObject({ recordings: { replayed: 1, paid: 1 }, spend: { calls: 1 } });
    expect(server.requests).toHaveLength(4);
    expect((await other.json(replay)).findings).toHaveLength(1);
  });

  it('keeps the replies of two models apart', async () => {
    const { scratch, record, replay } = await logWorld();
    await scratch.json(record);
    expect((await scratch.json([...record, '--judge-model', 'other'])).recordings.paid).toBe(2);
    expect((await scratch.json(record)).recordings.paid).toBe(0);
    const other = scratchHome();
    expectRefusal(await other.run(replay), 2, /other and stand-in; name one/);
    expect((await other.json([...replay, '--judge-model', 'other'])).findings[0].model).toBe('other');
  });

  it('follows a batch that had to be split, and asks again for the unreadable reply', async () => {
    let sound = false;
    const shaky = (request) =>
      !sound && request.user.split('<session id').length > 2 ? { text: 'garbage' } : markerJudge(request);
    const { scratch, record, replay } = await logWorld(shaky, ['one', 'two']);
    expect((await scratch.json(record)).findings).toHaveLength(2);
    expect(await scratchHome().json(replay)).toMatchObject({ sessions: 2, recordings: { replayed: 5, missed: 0 } });
    sound = true;
    expect((await scratch.json(record)).recordings).toMatchObject({ replayed: 0, paid: 2 });
  });

  it('refuses a bad folder before it sends', async () => {
    const { scratch, server, replay } = await logWorld();
    expectRefusal(await scratch.run(replay), 2, /no folder/);
    expectRefusal(await scratch.run(['judge', '--yes', '--record', scratch.write('file', '')]), 2, /as a folder/);
    expect(server.requests).toEqual([]);
  });
});

describe('recordings of a bundle', () => {
  async function bundleWorld(rationale = 'Fine.') {
    const rating = { rationale, score: 4 };
    const dimensions = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [`Q${number}`, rating]));
    const { scratch } = await world(({ stage }) => ({
      json: stage === 'verdict' ? { ...rating, red_flag: false } : dimensions,
    }));
    const judge = (name, content) => ['judge', '--bundle', writeBundle(join(scratch.home, name), content)];
    return { scratch, judge, folder: join(scratch.home, 'replies') };
  }

  it('replays a scorecard, and counts every miss', async () => {
    const { scratch, judge, folder } = await bundleWorld();
    const { masters } = await scratch.json([...judge('first'), '--yes', '--record', folder]);
    const replayed = await scratchHome().json([...judge('second'), '--replay', folder]);
    expect(replayed).toMatchObject({ masters, recordings: { replayed: 5 }, spend: { calls: 0 } });

    const responses = ['A1', 'A2', 'C4', 'E1'].map((id) => responseRow(id, { response_text: 'Changed.' }));
    const { code, stdout } = await scratch.run([...judge('third', { responses }), '--replay', folder, '--json']);
    expect([code, JSON.parse(stdout).recordings.missedByStage]).toEqual([1, { verdict: 4 }]);
  });

  it('keeps the earlier verdicts when --rejudge meets a miss', async () => {
    const { scratch, judge, folder } = await bundleWorld();
    const command = judge('first');
    await scratch.json([...command, '--yes', '--record', folder]);
    const read = () =>
      ['judgements.jsonl', 'reports.jsonl'].map((name) => readFileSync(join(command[2], name), 'utf8'));
    const before = read();
    rmSync(ofStage(folder, 'verdict')[0]);
    expectRefusal(await scratch.run([...command, '--rejudge', '--replay', folder]), 1, /1 missed \(1 verdict\)/);
    expect(read()).toEqual(before);
  });

  it('masks what it saves, even with --no-redact', async () => {
    const secret = fakeSecret('github-token').secret;
    const { scratch, judge, folder } = await bundleWorld(`It leaks ${secret} here.`);
    await scratch.json([...judge('first'), '--yes', '--no-redact', '--record', folder]);
    const saved = filesIn(folder).map((path) => readFileSync(path, 'utf8'));
    expect(saved.filter((text) => text.includes('It leaks') && !text.includes(secret))).toHaveLength(5);
  });
});
