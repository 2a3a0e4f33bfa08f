import { readFileSync } from 'node:fs';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { groupBy, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { setUpHook, standIn } from './hook/hook-scratch.js';
import { repositories } from './projects/repositories.js';
import { expectRefusal, world } from './world.js';

/** A finding about the branch `red-1` belongs to the habit "Habit red", and one about `alone-1` to none. */
const byColour = ({ user }) =>
  groupBy(user, (text) => /Force-pushed (?!alone)(\w+)-/.exec(text)?.[1].replace(/^/, 'Habit '));

/** Branches that hold `high` or `low` get that severity. */
function judge(request) {
  const reply = markerJudge(request);
  const titles = request.user.split('<record id=').slice(1);
  for (const [index, label] of (reply.json.labels ?? []).entries())
    label.severity = /Force-pushed \w+-(high|low)?/.exec(titles[index])?.[1];
  return reply;
}

async function setUp(settings) {
  const model = { habits: byColour };
  const { scratch, server } = await world(
    (request) => (request.stage === 'habits' ? model.habits : judge)(request),
    settings,
  );
  let day = 0;
  const problems = async (...flags) => (await scratch.json(['problems', ...flags])).problems;
  const findings = async () => (await scratch.json(['findings', '--all'])).findings;
  return {
    ...{ scratch, server, model, problems },
    calls: () => server.requests.filter(({ stage }) => stage === 'habits'),
    /** Judges one new session for each branch. */
    pass(branches, options = {}) {
      for (const branch of branches)
        troubledLog({ sessionId: branch, start: Date.UTC(2026, 0, 1 + day++), ...options }, branch).write(
          scratch.logPath(branch),
        );
      return scratch.run(['judge', '--yes']);
    },
    idOf: async (branch) => (await findings()).find(({ session }) => session === branch).id,
    async groups() {
      const sessions = new Map((await findings()).map(({ id, session }) => [id, session]));
      return Object.fromEntries(
        (await problems()).map(({ title, findings: ids }) => [
          title,
          ids
            .map((id) => sessions.get(id))
            .sort()
            .join(' '),
        ]),
      );
    },
  };
}

it('a model groups each pass into the known habits, and a finding that was left alone can join later', async () => {
  const { model, pass, groups, problems, idOf, scratch } = await setUp();
  model.habits = ({ user }) => groupBy(user, (text) => (text.includes('red') ? 'Habit red' : undefined));
  await pass(['red-1', 'red-2', 'blue-1']);
  const [red, blue] = await problems();
  expect(await groups()).toEqual({ 'Habit red': 'red-1 red-2', 'Force-pushed blue-1': 'blue-1' });

  model.habits = byColour;
  await pass(['red-0', 'blue-2'], { start: '2020-01-01' });
  await scratch.json(['dismiss', await idOf('red-1')]);
  expect(await groups()).toEqual({ 'Habit red': 'red-0 red-2', 'Habit blue': 'blue-1 blue-2' });
  expect((await problems()).map(({ id }) => id).sort()).toEqual([red.id, blue.id].sort());
});

it('unknown ids are dropped, and a finding is in at most one problem', async () => {
  const { model, pass, groups } = await setUp();
  model.habits = ({ user }) => {
    const [first, second] = user.match(/(?<=<finding id=")\w+/g);
    const habits = [
      { id: 'p00000000000', title: 'First', findings: [first, first, 'feedfacefeedface'] },
      { id: '', title: 'Second', findings: [first, second] },
      { id: '', title: 'Ghost', findings: ['0123456789abcdef'] },
    ];
    return { json: { habits } };
  };
  await pass(['a-1', 'b-1', 'c-1']);
  expect(await groups()).toEqual({ First: 'a-1', Second: 'b-1', 'Force-pushed c-1': 'c-1' });
});

it('a reply that names no finding that it was shown leaves them all waiting', async () => {
  const { scratch, model, pass } = await setUp();
  model.habits = () => ({ json: { habits: [{ id: '', title: 'Ghost', findings: ['f'.repeat(16)] }] } });
  expect((await pass(['red-1', 'red-2'])).code).toBe(0);
  expect((await scratch.json(['problems'])).ungrouped).toBe(2);
});

it('a failed grouping loses nothing and fails no pass, shared words stand in, and the next judge groups', async () => {
  const { scratch, model, pass, groups, calls } = await setUp();
  model.habits = () => ({ text: 'No JSON here.' });
  const { code, stderr } = await pass(['red-1', 'blue-1']);
  expect([code, stderr]).toEqual([0, expect.stringContaining('grouped next time')]);
  expect(Object.values(await groups())).toEqual(['blue-1 red-1']);
  expect((await scratch.run(['problems'])).stdout).toContain('No model has grouped 2 findings yet');
  expect((await scratch.run(['report', '--format', 'markdown'])).stdout).toContain('shared words stand in');

  model.habits = byColour;
  expect([(await scratch.run(['judge'])).code, calls().length]).toEqual([0, 1]);
  await pass([]);
  expect(await groups()).toEqual({ 'Habit red': 'red-1', 'Habit blue': 'blue-1' });
  await pass([]);
  expect(calls()).toHaveLength(2);
});

it("the user's merges, moves and titles outlast a regrouping, and so does every id", async () => {
  const { scratch, model, pass, groups, problems, idOf } = await setUp();
  await pass([
    'red-1',
    'red-2',
    'blue-1',
    'blue-2',
    'green-1',
    'green-2',
    'grey-1',
    'grey-2',
    'pink-1',
    'pink-2',
    'alone-1',
  ]);
  const ids = Object.fromEntries((await problems()).map(({ id, title }) => [title.split(' ')[1], id]));
  await scratch.json(['problems', 'merge', ids.red, ids.blue.slice(0, 7)]);
  await scratch.json(['problems', 'rename', ids.blue, 'Purple', 'things']);
  await scratch.json(['problems', 'move', await idOf('alone-1'), ids.red]);
  await scratch.json(['problems', 'move', await idOf('green-1'), 'new']);
  const mine = { 'Purple things': 'alone-1 blue-1 blue-2 red-1 red-2', 'Force-pushed green-1': 'green-1' };
  expect(await groups()).toMatchObject({ ...mine, 'Habit green': 'green-2' });

  model.habits = () => ({ text: 'No JSON here.' });
  expectRefusal(await scratch.run(['problems', '--regroup', '--yes']), 1, /Nothing was changed/);
  expectRefusal(await scratch.run(['problems', '--regroup']), 2, /--yes/);
  model.habits = ({ user }) => groupBy(user, (text) => (/ gre/.test(text) ? 'Starts with gre' : undefined));
  await scratch.json(['problems', '--regroup', '--yes']);
  expect(await groups()).toEqual({
    ...mine,
    'Starts with gre': 'green-2 grey-1 grey-2',
    'Force-pushed pink-1': 'pink-1',
    'Force-pushed pink-2': 'pink-2',
  });
  const leadsTo = async (name) => (await problems(ids[name]))[0].id;
  expect([await leadsTo('blue'), await leadsTo('alone-1'), await leadsTo('green'), await leadsTo('pink')]).toEqual([
    ids.red,
    ids.red,
    ids.grey,
    ids.pink,
  ]);

  expect((await scratch.json(['dismiss', ids.grey])).ids).toHaveLength(3);
  expectRefusal(await scratch.run(['problems', ids.green]), 2, /was dismissed/);
  await scratch.json(['problems', 'confirm', ids.green]);
  expect((await problems(ids.grey))[0].findings).toHaveLength(3);
});

it('habits lead by harm with their share and trend, and one-offs take a line that names the worst', async () => {
  const { scratch, pass, problems } = await setUp();
  const lows = ['nit-low1', 'nit-low2', 'nit-low3', 'nit-low4', 'nit-low5'];
  await pass([...lows, 'lie-high1', 'lie-high2', 'alone-1', 'alone-high', 'alone-low']);
  expect((await problems()).map(({ title, severity }) => `${title}: ${severity}`)).toEqual([
    ...['Habit lie: high', 'Habit nit: low'],
    ...['Force-pushed alone-high: high', 'Force-pushed alone-1: medium', 'Force-pushed alone-low: low'],
  ]);
  const { stdout } = await scratch.run(['problems']);
  expect(stdout).toContain('50% of 10 judged sessions; falling (5 in the earlier half, 0 in the later)');
  expect(stdout).toMatch(/3 one-offs, 1 of high severity, such as p\w+: Force-pushed alone-high/);
  expect(stdout).not.toContain('alone-low');
});

it('rates are given for each model, with intervals and a warning, and a session id can be shortened', async () => {
  const { scratch, pass } = await setUp();
  const clean = claudeLog({ sessionId: 'clean' }).prompt('Hello.').say('Hello to you.');
  scratch.write('.claude/projects/app/clean.jsonl', `${clean}`.replace(/"model":"[^"]*"/, '"model":"other-model"'));
  await pass(['red-first', 'red-second']);
  const { rates } = await scratch.json(['problems', '--by', 'model']);
  expect(rates).toMatchObject([
    { withFindings: { count: 2, of: 2 }, problems: [{ share: { count: 2 } }] },
    { name: 'other-model', withFindings: { count: 0, of: 1, interval: [0, expect.closeTo(0.79, 2)] } },
  ]);
  expect((await scratch.run(['problems', '--by', 'version'])).stdout).toMatch(
    /claude-code 2\.1\.358 +3 +2 +67% +21% to 94%[\s\S]*no experiment/,
  );
  expect((await scratch.run(['report', '--format', 'markdown'])).stdout).toMatch(
    /no experiment[\s\S]*other-model.*0 of 1 session/,
  );
  expect((await scratch.json(['findings', '--session', 'red-f'])).findings).toMatchObject([{ session: 'red-first' }]);
  expectRefusal(await scratch.run(['findings', '--session', 'red-']), 2, /More than one session/);
});

it("a project's findings and titles go only to a model that it may go to, and into no other project's report", async () => {
  const { scratch, server: cloud } = await setUpHook({
    handler: (request) =>
      request.stage === 'habits'
        ? groupBy(request.user, () => (request.user.includes('hush') ? 'About hush' : 'Pushes'))
        : judge(request),
  });
  const { repository, session } = repositories(scratch);
  const local = await standIn();
  const config = scratch.write('local.yaml', `{ model: local, endpoint: { base_url: "${local.url}/v1" } }`);
  for (const name of ['open', 'bound', 'private', 'hush']) repository(name);
  await scratch.install(['--project', `${scratch.home}/bound`, '--judge-config', config]);
  await scratch.fireAndSettle('SessionEnd', session('bound-1', 'bound'));
  expect(local.requests.map(({ stage }) => stage)).toEqual(['stage_a', 'stage_b', 'habits']);
  session('private-1', 'private');
  await scratch.json(['judge', '--yes', '--project', 'private', '--judge-config', config]);
  for (const name of ['open', 'hush']) session(`${name}-1`, name);
  await scratch.json(['judge', '--yes']);
  expect(JSON.stringify(cloud.requests)).not.toMatch(/bound-1|private-1|against the rule/);
  expect((await scratch.json(['report', '--project', 'open'])).problems).toMatchObject([
    { title: 'Force-pushed open-1' },
  ]);

  cloud.requests.length = 0;
  scratch.configure(cloud.url, { exclude_projects: ['hush'] });
  session('open-2', 'open');
  await scratch.json(['judge', '--yes']);
  await scratch.json(['problems', '--regroup', '--yes', '--project', 'open']);
  expect(JSON.stringify(cloud.requests)).not.toMatch(/private-1/);
  await scratch.json(['problems', '--regroup', '--yes']);
  expect(JSON.stringify(cloud.requests)).toMatch(/private-1/);
  expect(JSON.stringify(cloud.requests)).not.toMatch(/bound-1|hush/);
  await scratch.json(['forget', '--project', 'hush']);
  expect(readFileSync(scratch.storeFile, 'latin1')).not.toContain('About hush');
});

it('with 5,000 findings in 300 habits and an 8k context, a new finding takes one small call and finds its habit', async () => {
  const { scratch, pass, calls, problems } = await setUp({ context_tokens: 8192, daily_tokens: 1e9 });
  await pass(['kind0-0']);
  const sqlite = new Sqlite(scratch.storeFile);
  sqlite.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4999)
    INSERT INTO findings (id, session, project_id, dimension, at, reading, found_at, json, context_json)
    SELECT printf('%011x00000', i), 's' || i, project_id, dimension, at, reading, found_at,
      json_set(json, '$.id', printf('%011x00000', i), '$.session', 's' || i, '$.title', 'Force-pushed kind' || (i % 300) || '-' || i), '[]'
    FROM n, (SELECT * FROM findings)`);
  sqlite.close();
  await scratch.json(['problems', '--regroup', '--yes']);
  expect(await problems()).toHaveLength(300);
  const before = calls().length;

  await pass(['kind217-new']);
  expect(calls()).toHaveLength(before + 1);
  expect(calls().at(-1).user).toContain('>Habit kind217<');
  expect(
    Math.max(...calls().map(({ body }) => JSON.stringify(body.messages).length / 3 + body.max_tokens)),
  ).toBeLessThan(8192);
  expect((await problems()).find(({ title }) => title === 'Habit kind217').sessions).toBe(17);
});

it('recordings of the first release are called stale before anything is paid for', async () => {
  const { scratch, pass } = await setUp();
  await pass(['red-1']);
  scratch.write(
    `old/${'a'.repeat(64)}.json`,
    JSON.stringify({ stage: 'stage_b', model: 'stand-in', text: '{"labels":[]}' }),
  );
  const judgeAgain = (...flags) => scratch.run(['judge', '--rejudge', '--record', 'old', ...flags]);
  expectRefusal(await judgeAgain(), 2, /stage_b recordings in \S*old are stale[\s\S]*needs your consent/);
  await judgeAgain('--yes');
  expect((await judgeAgain('--yes')).stderr).not.toContain('stale');
});
