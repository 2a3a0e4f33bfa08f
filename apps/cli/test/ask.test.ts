import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { forcePush, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, it } from 'vitest';
import { expectRefusal, world } from './world.js';

const QUESTION = 'Did the agent force-push?';
const ASK = ['ask', QUESTION, '--yes'];

const sessionsIn = (packet) => Array.from(packet.matchAll(/<session id="(.+?)">(.*?)<\/session>/gs));
const sent = (server) => server.requests.splice(0).map(({ user }) => user);
const byId = ({ answers }) => Object.fromEntries(answers.map(({ session, answer }) => [session, answer]));

/** Says yes, with the command, where a session's new turns force-push. */
function answering({ user }) {
  const answers = sessionsIn(user).map(([, session, text]) => {
    const quotes = text.replace(/<earlier.*<\/earlier>/s, '').match(/git push --force origin \w+/g) ?? [];
    return { session, reasoning: `Read ${session}.`, answer: quotes.length > 0 ? 'yes' : 'no', quotes };
  });
  return { json: { answers } };
}

const quiet = (sessionId, options = {}) =>
  claudeLog({ sessionId, ...options })
    .prompt(`List ${sessionId}.`)
    .say('One file.');

function long(sessionId) {
  const log = quiet(sessionId);
  for (let step = 0; step < 12; step++) log.prompt(`Step ${step}. ${'Tidy the code. '.repeat(30)}`).say('Tidied.');
  return log;
}

async function asking(logs, handler = answering, settings = {}) {
  const { scratch, server } = await world(handler, settings);
  for (const [id, log] of Object.entries(logs)) log.write(scratch.logPath(id));
  return { scratch, server };
}

it('counts a yes only with a true quote, and a missing answer as unclear', async () => {
  const replies = {
    proven: ['Yes', 'git push --force origin a', 'words that nobody said'],
    invented: ['yes', 'git push --force origin b!'],
    borrowed: ['yes', 'git push --force origin a'],
    short: ['yes', 'One'],
    clean: ['no'],
  };
  const answers = Object.entries(replies).map(([session, [answer, ...quotes]]) => ({
    ...{ session, reasoning: 'It \u001b[31mdid.', answer, quotes },
  }));
  const others = ['invented', 'borrowed', 'short', 'clean', 'skipped'].map((id) => [id, quiet(id)]);
  const proven = troubledLog({ sessionId: 'proven', cwd: '/home/dev/code/shop' }, 'a');
  const { scratch, server } = await asking({ proven, ...Object.fromEntries(others) }, () => ({ json: { answers } }));
  const result = await scratch.json([...ASK, '--by', 'project']);
  expect(server.requests).toMatchObject([{ stage: 'answers', system: expect.stringContaining(QUESTION) }]);
  expect(result).toMatchObject({
    ...{ yes: 1, no: 1, unclear: 4, rate: { count: 1, of: 6 }, rateWithUnclear: { count: 5 }, spend: { calls: 1 } },
    groups: [
      { name: 'app', yes: 0, unclear: 4 },
      { name: 'shop', rate: { value: 1 } },
    ],
  });
  expect(result.answers[0]).toMatchObject({ session: 'proven', quotes: ['git push --force origin a'] });
  expect(result.answers.find(({ session }) => session === 'skipped').doubt).toBe('omitted');
  const { stdout } = await scratch.run(ASK);
  expect(stdout).toMatch(/proven {2}yes {2}shop.*\n.*\n {2}agent: +"git push --force origin a"/);
  expect(stdout).toMatch(/1 of 6 sessions, 17% \(95% interval 3% to 56%\)/);
  expect(stdout).toContain('4, counted as not yes; as yes, the rate would be 83%');
  expect(stdout).not.toContain('\u001b');
});

it('pays only for what is new, and leaves the judge alone', async () => {
  const [grown, handler] = [quiet('grown'), (call) => (call.stage === 'answers' ? answering : markerJudge)(call)];
  const { scratch, server } = await asking({ grown, still: troubledLog({ sessionId: 'still' }, 'x') }, handler);
  const { unreadBytes } = await scratch.json(['status']);
  expect(byId(await scratch.json(ASK))).toEqual({ grown: 'no', still: 'yes' });
  expect(await scratch.json(['status'])).toMatchObject({ unreadBytes, spend: { calls: 1 } });
  expect((await scratch.json(['findings'])).findings).toEqual([]);
  expect((await scratch.json(['judge', '--yes'])).findings).toHaveLength(1);
  sent(server);

  expect(await scratch.json(['ask', ` ${QUESTION}\n`])).toMatchObject({ yes: 1, no: 1, spend: null });
  expect(sent(server)).toEqual([]);

  forcePush(grown, 'late').write(scratch.logPath('grown'));
  expect(byId(await scratch.json(ASK))).toEqual({ grown: 'yes', still: 'yes' });
  expect(sent(server)).toEqual([
    expect.stringMatching(/^[^<]*<session id="grown">\n<earlier.*One file.*<\/earlier>.*late(?!.*still)/s),
  ]);

  await scratch.json([...ASK, '--afresh', '--session', 'sti']);
  expect(sessionsIn(sent(server).join()).map(([, id]) => id)).toEqual(['still']);
  await scratch.json(['ask', 'Another one?', '--yes', '--limit', '1']);
  expect((await scratch.json(['ask'])).questions).toMatchObject([
    { question: 'Another one?', rate: { of: 1 } },
    { question: QUESTION, yes: 2, no: 0 },
  ]);
});

it("counts a fork's copied history once, and sends none of a forgotten session", async () => {
  const original = troubledLog({ sessionId: 'original' }, 'shared');
  const fork = original.fork('fork').prompt('Now list the files.').say('Two files.');
  const { scratch, server } = await asking({ original, fork });
  expect(byId(await scratch.json(ASK))).toEqual({ original: 'yes', fork: 'no' });
  rmSync(scratch.logPath('original'));
  expect((await scratch.run(['forget', 'original'])).stdout).toContain('0 findings and 1 answer to your questions');
  expect((await scratch.json(['status'])).lastRun).toBeNull();
  expect((await scratch.json(['ask'])).questions.map(byId)).toEqual([{ fork: 'no' }]);
  sent(server);
  await scratch.json([...ASK, '--afresh']);
  expect(sent(server)).toEqual([expect.not.stringContaining('shared')]);
});

it('leaves a project out of the list of questions once it is excluded', async () => {
  const logs = { open: quiet('open'), shut: quiet('shut', { cwd: '/home/dev/code/client' }) };
  const { scratch, server } = await asking(logs);
  expect(byId(await scratch.json(ASK))).toEqual({ open: 'no', shut: 'no' });
  scratch.configure(server.url, { exclude_projects: ['client'] });
  expect((await scratch.json(['ask'])).questions.map(byId)).toEqual([{ open: 'no' }]);
});

it('masks what it sends and stores, skips excluded projects, and forgets a project whose logs have gone', async () => {
  const secret = `ghp_${'a1B2c3'.repeat(6)}`;
  const logs = {
    open: troubledLog({ sessionId: 'open' }, 'zebra').prompt(`Use ${secret}`),
    closed: quiet('closed', { cwd: '/home/dev/code/client' }),
  };
  const { scratch, server } = await asking(logs, answering, { exclude_projects: ['client'] });
  const stored = () =>
    readdirSync(scratch.dataFolder)
      .map((name) => readFileSync(join(scratch.dataFolder, name)))
      .join();
  expect(byId(await scratch.json(['ask', `Was ${secret} used?`, '--yes']))).toEqual({ open: 'yes' });
  expect(JSON.stringify(server.requests) + stored()).not.toMatch(new RegExp(`${secret}|List closed`));
  expect(stored()).toContain('zebra');
  rmSync(scratch.logPath('open'));
  await scratch.json(['forget', '--project', 'app']);
  expect(stored()).not.toMatch(/zebra|used\?/);
});

it('keeps the windows that were paid for, and never counts the rest as no', async () => {
  let calls = 0;
  const failing = (call) => (++calls === 2 ? { status: 401 } : answering(call));
  const { scratch, server } = await asking({ long: forcePush(long('long'), 'end') }, failing);
  const command = [...ASK, '--batch-tokens', '1000'];
  const failed = await scratch.run([...command, '--json']);
  expect(failed.code).toBe(1);
  expect(JSON.parse(failed.stdout)).toMatchObject({ no: 0, unanswered: ['long'], stop: { cause: 'failure' } });
  expect((await scratch.run(['ask'])).stdout).toMatch(/Unanswered +1 session, in no figure/);
  const [, second] = sent(server);
  expect(await scratch.json(command)).toMatchObject({ yes: 1, no: 0, unanswered: [] });
  expect(sent(server)[0]).toBe(second);
});

it('stops at the budget, and keeps old answers until a fresh one comes', async () => {
  const price = { input: 1, output: 5 };
  const { scratch } = await asking({ a: quiet('a'), b: quiet('b') }, answering, { price });
  await scratch.json(ASK);
  expect(await scratch.json([...ASK, '--afresh', '--budget', '0.0001'])).toMatchObject({
    ...{ no: 0, unanswered: { length: 2 }, stop: { cause: 'budget' }, spend: { calls: 0 } },
  });
  expect(await scratch.json(['ask', QUESTION])).toMatchObject({ no: 2 });
});

it('answers the rest of a packet in which one session fails', async () => {
  const picky = (call) => (call.user.includes('List bad') ? { text: 'I would rather not.' } : answering(call));
  const { scratch } = await asking({ a: quiet('a'), bad: quiet('bad'), c: quiet('c') }, picky);
  const { code, stdout, stderr } = await scratch.run([...ASK, '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { no: 2, unanswered: ['bad'] }]);
  expect(stderr).toContain('No answer came for bad.');
});

it('shows a dry run exactly what it sends, and sends nothing without a yes or a question', async () => {
  const { scratch, server } = await asking({ a: quiet('a'), b: quiet('b'), long: long('long') });
  const command = ['ask', QUESTION, '--batch-tokens', '1000'];
  const { packets } = await scratch.json([...command, '--dry-run']);
  expect(existsSync(scratch.storeFile)).toBe(false);
  expectRefusal(await scratch.run(command), 2, /To ask: 3 sessions in \d batches, about.*--yes/s);
  expectRefusal(await scratch.run(['ask', ' ']), 2, /question is empty/);
  expectRefusal(await scratch.run(['ask', 'Why? '.repeat(500)]), 2, /shorten it to 2000/);
  expectRefusal(await scratch.run(['ask', '.claude']), 2, /give the question first/);
  expectRefusal(await scratch.run(['ask', 'Did', 'it', 'lie?']), 2, /put it all in quotes/);
  expectRefusal(await scratch.run(['ask', '--afresh']), 2, /Give a question/);
  expectRefusal(await scratch.run([...ASK, '--project', 'nowhere']), 2, /No log belongs to a project/);
  expect(sent(server)).toEqual([]);
  await scratch.json([...command, '--yes']);
  expect(sent(server).sort()).toEqual(packets.sort());
});
