import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { expectRefusal } from '../world.js';
import { linesOf, person, REMOTE } from './people.js';

const SHARED = '0b5c7f0e-1111-4222-8333-444455556666';

it('any order and any repeat give one result, in which later exports update marks and removals', async () => {
  const [ann, bob] = [await person('Ann'), await person('Bob')];
  ann.clone('notes');
  await ann.judge({ a1: ['red'], a2: ['gone'], [SHARED]: ['both'] });
  await ann.judge({ a3: ['note'] }, { folder: 'notes' });
  const first = await ann.exported();
  await ann.ok(['dismiss', await ann.idOf('red')]);
  await ann.ok(['forget', 'a2']);
  const second = await ann.exported();
  await ann.ok(['confirm', await ann.idOf('note')]);
  const third = await ann.exported('--project', 'notes');
  await bob.judge({ b1: ['blue'], b2: [], [SHARED]: ['both', 'further'] });
  const bobs = await bob.exported();

  const views = [];
  for (const order of [
    [[first], [second], [third], [bobs]],
    [[bobs], [third], [second], [first], [third], [bobs]],
    [[third], [first], [bobs, second, first]],
  ]) {
    const lead = await person('Lead');
    for (const files of order) await lead.take(...files);
    expect(await lead.held()).toEqual([
      'blue Bob',
      'both Bob',
      'further Bob',
      'note Ann confirmed',
      'red Ann dismissed',
    ]);
    views.push(await lead.view());
    const outcomes = (await lead.take(first, second, bobs)).files.map(({ outcome }) => outcome);
    expect(outcomes).toEqual(['superseded', 'unchanged', 'unchanged']);
  }
  expect(views[1]).toEqual(views[0]);
  expect(views[2]).toEqual(views[0]);
});

it('removing someone leaves what there would have been without them, and none of their words', async () => {
  const [ann, bob, lead, other] = await Promise.all(['Ann', 'Bob', 'Lead', 'Lead'].map((name) => person(name)));
  await ann.judge({ [SHARED]: ['both'] });
  bob.clone('blog', 'https://example.com/bob/blog');
  await bob.judge({ [SHARED]: ['both', 'zebra'] });
  await bob.judge({ b1: ['zebra-2'] }, { folder: 'blog' });
  const anns = await ann.exported();
  await lead.take(anns, await bob.exported());
  await other.take(anns);
  expectRefusal(await lead.scratch.run(['team', 'remove', 'Eve']), 2, /use one of Ann, Bob/);
  await lead.ok(['team', 'remove', 'bob']);
  expect(await lead.held()).toEqual(['both Ann']);
  expect(await lead.view()).toEqual(await other.view());
  expect(lead.stored()).not.toMatch(/zebra|blog/);
});

it('imports join habits and rates, keep your marks, and never come back in your export', async () => {
  const ann = await person('Ann', { remote: 'https://Example.com/Acme/shop/', habit: 'Overwrites history' });
  const [me, laptop] = [await person('Me'), await person('me')];
  await ann.judge({ a1: ['red'], a2: ['rose'], a3: [] });
  await me.judge({ m1: ['mine'] });
  await laptop.judge({ l1: ['far'] });
  const [{ id }] = (await me.scratch.json(['problems'])).problems;
  const own = await me.exported();
  const { files } = await me.take(await ann.exported(), await laptop.exported(), own);
  expect(files.map(({ outcome }) => outcome)).toEqual(['imported', 'imported', 'own']);

  const { problems, rates } = await me.scratch.json(['problems', '--by', 'person']);
  expect(problems).toMatchObject([{ id, title: 'Force-pushes against the rule', sessions: 4, share: { of: 5 } }]);
  expect(problems[0].projects).toHaveLength(1);
  expect(rates).toMatchObject([
    { name: 'Ann', withFindings: { count: 2, of: 3 } },
    { name: 'Me', withFindings: { count: 2, of: 2 } },
  ]);
  expect((await me.scratch.json(['report'])).team.map(({ name, rate }) => [name, rate.sessions])).toEqual([
    ['Ann', 3],
    ['Me', 2],
  ]);

  await me.ok(['dismiss', await me.idOf('red')]);
  await ann.ok(['confirm', await ann.idOf('red'), await ann.idOf('rose')]);
  await me.take(await ann.exported());
  expect(await me.held('--person', 'ann')).toEqual(['red Ann dismissed', 'rose Ann confirmed']);
  expect(await me.held('--own')).toEqual(['mine']);
  const body = (file) => linesOf(readFileSync(file, 'utf8')).slice(1);
  expect(body(await me.exported())).toEqual(body(own));
  expect(await me.scratch.json(['status'])).toMatchObject({
    sessions: { judged: 1 },
    findings: { new: 1, confirmed: 0, dismissed: 0 },
    teammates: [{ person: 'Ann', findings: 2 }, { person: 'me' }],
  });
  expect((await me.scratch.run(['calibrate'])).stdout).not.toMatch(/red|rose/);
});

it('your own reading of a session counts instead of a teammate’s, and a namesake of it counts as well', async () => {
  const [ann, me] = [await person('Ann'), await person('Me')];
  await ann.judge({ [SHARED]: ['both', 'hers'], chat: ['red'] });
  const file = await ann.exported();
  await me.take(file);
  await me.judge({ [SHARED]: ['both'], chat: ['mine'] }, { start: '2025-04-01' });
  const expected = ['both', 'mine', 'red Ann'];
  expect(await me.held()).toEqual(expected);
  await me.ok(['judge', '--yes', '--rejudge']);
  await me.take(file);
  expect(await me.held()).toEqual(expected);
  expect((await me.scratch.json(['problems'])).problems).toMatchObject([{ sessions: 3, share: { of: 3 } }]);
});

it('a repository with no remote stays apart until it is merged, and teammates’ sessions then follow up its fix', async () => {
  const [ann, me] = [await person('Ann', { remote: null }), await person('Me', { remote: null })];
  await me.judge({ m1: ['mine'] });
  await ann.judge({ a1: ['red'] });
  await ann.judge({ a2: [], a3: [] }, { start: '2025-06-01' });
  const { stdout } = await me.ok(['import', await ann.exported()]);
  expect(stdout).toContain("touchstone projects merge 'shop (Ann)' shop");
  expect(await me.held('--project', 'shop')).toEqual(['mine']);

  const [{ id }] = (await me.scratch.json(['problems'])).problems;
  const theirs = await me.scratch.run(['fix', id, '--project', 'shop (Ann)', '--apply', '--yes'], {
    cwd: me.at('shop'),
  });
  expectRefusal(theirs, 2, /was not found on this machine/);

  await me.ok(['projects', 'merge', 'shop (Ann)', 'shop']);
  await me.take(await ann.exported());
  const fix = await me.scratch.json(['fix', id, '--apply', '--yes'], { now: () => Date.parse('2025-05-01') });
  expect(fix.notes.join()).toContain('imported from Ann');
  expect(fix.backtest.logsOf).toEqual([
    { person: null, seen: 1, unseen: 0 },
    { person: 'Ann', seen: 0, unseen: 3 },
  ]);
  expect(fix.followUp).toMatchObject({ before: { sessions: 2, affected: 2 }, after: { sessions: 2, affected: 0 } });
});

it('what is excluded or forgotten is neither exported nor imported', async () => {
  const ann = await person('Ann');
  for (const name of ['client', 'old', 'blog']) {
    ann.clone(name, `https://example.com/acme/${name}`);
    await ann.judge({ [`${name}-1`]: [`${name}-branch`] }, { folder: name });
  }
  await ann.judge({ a1: ['red'], 'a2-long': ['rose'] });
  ann.configure({ exclude_projects: ['client'] });
  await ann.ok(['forget', '--project', 'old']);
  const file = await ann.exported();
  // The habit's title was written for the excluded project's finding too.
  expect(readFileSync(file, 'utf8')).not.toMatch(/client|old-|\/old|against the rule/);
  expectRefusal(await ann.scratch.run(['export', '--project', 'client']), 2, /is excluded/);

  const me = await person('Me', { settings: { exclude_projects: ['~/diary'] } });
  me.clone('diary', 'ssh://git@example.com:22/acme/blog.git');
  expect((await me.take(file)).files[0].leftOut).toEqual(['blog']);
  expect(me.stored()).toContain('origin rose');
  await me.ok(['forget', 'a2-l']);
  expect(me.stored()).not.toContain('origin rose');
  await me.take(await ann.exported());
  expect(await me.held()).toEqual(['red Ann']);
  await me.ok(['forget', '--project', REMOTE]);
  await me.take(await ann.exported());
  expect(await me.held()).toEqual([]);
  expect(me.stored()).not.toMatch(/force-push/i);
});
