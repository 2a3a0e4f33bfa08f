import { createRedactor } from '@touchstone/redact';
import { expect, it } from 'vitest';
import {
  assistant,
  fakeToken,
  jsonl,
  queue,
  queued,
  read,
  readAll,
  resultBlock,
  roundTrip,
  text,
  user,
  writeLog,
} from '../../__fixtures__/logs.js';

it.each([
  ['an attachment alone', [queued('Wait')], 1, 0],
  ['the queue alone', [queue('enqueue', [text('Wait')]), queue('remove')], 0, 1],
  ['a remove and then an attachment', [queue('enqueue', 'Wait'), queue('remove'), queued('Wait')], 1, 0],
  ['an attachment and then a remove', [queue('enqueue', 'Wait'), queued('Wait'), queue('remove', 'Wait')], 1, 0],
  [
    'a remove that names its entry',
    [queue('enqueue', 'Other'), queue('enqueue', 'Wait'), queue('remove', 'Wait')],
    0,
    1,
  ],
])('emits words typed mid-turn once, from %s', async (_, records, prompts, queueOnlyPrompts) => {
  const { story, counts } = await read(records);
  expect(story).toEqual(['mid-turn: Wait']);
  expect(counts).toMatchObject({ prompts, queuedPrompts: prompts, queueOnlyPrompts });
});

it('takes nothing else in the queue for mid-turn words', async () => {
  const { story } = await read([
    ...['/compact', '{"task_id":"1"}', '<task-notification>x'].flatMap((each) => [
      queue('enqueue', each),
      queue('remove'),
    ]),
    queued('Finished', { commandMode: 'task-notification' }),
    ...[queue('enqueue', 'Taken back'), queue('popAll'), queue('remove')],
    ...[queue('enqueue', 'Next'), queue('dequeue'), user('Next')],
  ]);
  expect(story).toEqual(['harness', 'prompt: Next']);
});

it('keeps words that begin with a path', async () => {
  expect((await read([queue('enqueue', '/etc/hosts is wrong'), queue('remove')])).story).toEqual([
    'mid-turn: /etc/hosts is wrong',
  ]);
});

it('gives the same key in a fork that copied only the attachment', async () => {
  const remove = queue('remove');
  const copied = { ...queued('Wait'), timestamp: remove.timestamp };
  expect((await read([copied])).events).toEqual((await read([queue('enqueue', 'Wait'), remove, copied])).events);
});

it('stores a queued prompt redacted, and redacts it again by the rules of the later read', async () => {
  const first = queue('enqueue', `Falcon needs ${fakeToken()}`);
  const path = writeLog([first, queue('remove')]);
  const { end } = await readAll(path, { until: jsonl([first]).length });
  expect(JSON.stringify(end)).not.toContain(fakeToken());
  const redactor = createRedactor({ patterns: [{ name: 'project', regex: 'Falcon' }] });
  const { lines, story } = await readAll(path, { from: roundTrip(end), redactor });
  expect(story).toEqual([`mid-turn: ${redactor.redact(first.content)}`]);
  expect(lines[0].masks).toEqual({ 'github-token': 1, project: 1 });
});

const ORDER = 'Never touch the table.';
const ENVELOPE = `<agent-message from="reviewer">\n${ORDER}\n</agent-message>`;
const BANNER = `Another Claude session sent a message while you were working:\n${ORDER}`;
const PEER = { origin: { kind: 'peer' } };
const done = () => resultBlock('a', 'ok');

it.each([
  ['a banner', [user(BANNER), queued(BANNER), queue('enqueue', BANNER), queue('remove')]],
  ['an envelope beside a result', [user([done(), text(ENVELOPE)])]],
  ['a mark on the line', [user(ORDER, { promptSource: 'system' }), user(ORDER, { turnOrigin: 'peer' })]],
  ['a line after a command', [user('<command-name>/go</command-name>'), user(ORDER, { ...PEER, isMeta: true })]],
  ['a mark after the queue', [queue('enqueue', ORDER), queue('remove'), user([done()]), queued(ORDER, PEER)]],
  ['a mark within the queue', [queue('enqueue', ORDER), user(ORDER, PEER), queue('remove')]],
  ['a mark before the queue', [{ ...queued(ORDER), ...PEER }, queue('enqueue', ORDER), queue('remove')]],
])("never takes another agent's words for the person's, known by %s, wherever a read stops", async (_, middle) => {
  const typed = [queue('enqueue', `Wait\n${ENVELOPE}`), queue('remove'), assistant('Waiting')];
  const records = [user('Go', { version: '2.1.300' }), ...middle, ...typed];
  const path = writeLog(records);
  for (let count = 1; count <= records.length; count++) {
    const first = await readAll(path, { until: jsonl(records.slice(0, count)).length });
    const story = [...first.story, ...(await readAll(path, { from: roundTrip(first.end) })).story];
    expect(story.join()).not.toContain(ORDER);
    expect(story.slice(-2)).toEqual(['mid-turn: Wait', 'message: Waiting']);
  }
});
