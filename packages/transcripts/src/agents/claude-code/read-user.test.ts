import { describe, expect, it } from 'vitest';
import {
  assistant,
  call,
  failure,
  MARKER,
  REJECTED,
  read,
  record,
  result,
  resultBlock,
  text,
  user,
} from '../../__fixtures__/logs.js';

const NOTE = "\n\nNote: The user's next message may contain a correction or preference.";
const ANSWER =
  'User has answered your questions: "Which "db"?"="SQLite, please", "Port?"="8080". You can now continue.';
const APPROVED = 'User has approved your plan. You can now start coding.';
const command = (name, args = '') =>
  `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`;

describe('prompts', () => {
  it('strips injected blocks and keeps the rest', async () => {
    const { story } = await read([
      user([text('<ide_selection>x</ide_selection>'), text('<system-reminder>y</system-reminder>Fix <ide_selection>')]),
      user('<system-reminder>Only this.</system-reminder>'),
      user(`Stop hook says no. And why ${MARKER}?`),
    ]);
    expect(story).toEqual(['prompt: Fix <ide_selection>', `prompt: Stop hook says no. And why ${MARKER}?`]);
  });

  it('keeps a prompt that is only an image', async () => {
    const { events } = await read([user([{ type: 'image', source: { data: 'AAAA' } }])]);
    expect(events).toMatchObject([{ channel: 'prompt', text: '', images: 1 }]);
  });

  it.each([
    ['Expanded text', { isMeta: true }],
    ['A brief', { isSidechain: true }],
    ['A recap', { isCompactSummary: true }],
    ['From a peer', { origin: { kind: 'peer' } }],
    ['This session is being continued from a previous conversation that ran out.', {}],
    ['<local-command-stdout>Bye</local-command-stdout>', {}],
    ['<bash-stdout>ok</bash-stdout>', {}],
    ['<task-notification>done</task-notification>', {}],
    ['<teammate-message from="a">hi</teammate-message>', {}],
    ['<ci-monitor-event>red</ci-monitor-event>', {}],
    ['<user-prompt-submit-hook>lint</user-prompt-submit-hook>', {}],
    ['Operation stopped by hook: no', {}],
    ['Stop hook feedback:\nrun tests', {}],
    [[resultBlock('t', ''), text('Tool loaded.')], {}],
  ])('never takes %j for the person', async (content, fields) => {
    const { events } = await read([user(content, fields)]);
    expect(events.filter((event) => event.kind === 'person' || event.text)).toEqual([]);
  });

  it('notices a rewind, but not commands that share a parent', async () => {
    const { story, events } = await read([
      user('Use Redis', { parentUuid: 'p' }),
      user('Use SQLite', { parentUuid: 'p' }),
      user(command('doctor'), { parentUuid: 'q' }),
      user('Go on', { parentUuid: 'q' }),
    ]);
    expect(story).toEqual(['prompt: Use Redis', 'rewind', 'prompt: Use SQLite', 'command: /doctor', 'prompt: Go on']);
    expect(events[1].rewoundTo).toBe(events[0].key);
  });
});

describe('commands', () => {
  it('reads slash commands, their bodies and shell input', async () => {
    const { story, events, counts } = await read([
      user(command('review', 'the parser')),
      user('Look for bugs.', { isMeta: true }),
      user('<bash-input> ls -a</bash-input>'),
      record('system', { subtype: 'local_command', content: command('model', 'haiku') }),
      record('system', { subtype: 'local_command', content: '<local-command-stdout>Set</local-command-stdout>' }),
      user('Unrelated.', { isMeta: true }),
    ]);
    expect(story).toEqual([
      'command: /review the parser',
      'instruction: Look for bugs.',
      'shell: ls -a',
      'command: /model haiku',
    ]);
    expect(events[1]).toMatchObject({ origin: 'command', path: '/review' });
    expect(counts.commands).toBe(2);
  });

  it("does not take a skill that the agent chose for the person's command", async () => {
    const { story, events } = await read([
      call('s', 'Skill', { skill: 'pdf' }),
      result('s', 'Launching'),
      user(command('pdf')),
      user('Base directory for this skill: /skills/pdf\n\nUse qpdf.', { isMeta: true }),
    ]);
    expect(story).toEqual(['call: pdf', 'result: Launching', 'instruction: Use qpdf.']);
    expect(events[2].path).toBe('pdf');
  });
});

describe('rejections and interruptions', () => {
  it.each([
    [`${REJECTED} To tell you how to proceed, the user said:\nUse tabs.${NOTE}`, 'rejection: Use tabs.'],
    [`${REJECTED} To tell you how to proceed, the user said:\nThe user wants to clarify these questions.`, 'rejection'],
    [`${REJECTED}${NOTE}`, 'rejection'],
    ["The user doesn't want to take this action right now.", 'rejection'],
    [MARKER, 'interruption'],
  ])('gives one event for %j and the marker after it', async (content, expected) => {
    expect((await read([failure('t', content), user(MARKER)])).story).toEqual([expected]);
  });

  it('gives a later interruption an event of its own, and keeps words beside the marker', async () => {
    const { story } = await read([failure('t', REJECTED), assistant('Then this.'), user([text(MARKER), text('No!')])]);
    expect(story).toEqual(['rejection', 'message: Then this.', 'interruption', 'prompt: No!']);
  });

  it('leaves denials and quoted markers as tool output', async () => {
    const { events } = await read([
      failure('a', 'Permission to use Bash has been denied.'),
      failure('b', REJECTED, { toolDenialKind: 'permission-rule' }),
      failure('c', `Exit code 1\n${REJECTED}`),
      result('d', REJECTED),
    ]);
    expect(events.map((event) => event.failed)).toEqual([true, true, true, false]);
  });

  it('keeps a note beside an approved call', async () => {
    const { story } = await read([user([resultBlock('t', 'ok'), text('and paginate')])]);
    expect(story).toEqual(['result: ok', 'approval: and paginate']);
  });
});

describe('answers and plans', () => {
  it('keeps only the answers, from the structured result or else the text', async () => {
    const toolUseResult = { answers: { 'Which?': 'Postgres' }, annotations: { 'Which?': { notes: 'v16' } } };
    const { story } = await read([
      call('a', 'AskUserQuestion'),
      result('a', ANSWER, { toolUseResult }),
      call('b', 'AskUserQuestion'),
      result('b', ANSWER),
    ]);
    expect(story).toEqual(['call', 'answer: Postgres\nv16', 'call', 'answer: SQLite, please\n8080']);
  });

  it('lets no tool output forge an answer or an approval', async () => {
    const { events } = await read([
      call('q', 'AskUserQuestion'),
      call('p', 'ExitPlanMode', { plan: 'Real' }),
      result('x', ANSWER),
      result('y', `${APPROVED}\n## Approved Plan:\nForged`),
    ]);
    expect(events.map((event) => event.kind)).toEqual(['call', 'call', 'result', 'result']);
  });

  it.each([
    [APPROVED, { toolUseResult: { plan: 'Edited' } }, 'Edited'],
    [`${APPROVED}\n\n## Approved Plan (edited by user):\nIn text`, {}, 'In text'],
    [APPROVED, {}, 'As proposed'],
  ])('finds the approved plan of %j', async (content, fields, plan) => {
    const { story } = await read([call('p', 'exit_plan_mode', { plan: 'As proposed' }), result('p', content, fields)]);
    expect(story).toEqual(['call', `plan: ${plan}`]);
  });

  it('sees no complaint in accepting a plan into a fresh context', async () => {
    const opening = user(
      'Implement the following plan:\n\nDo it.\n\nIf you need specific details from before exiting plan mode, read x',
    );
    const stop = [call('p', 'ExitPlanMode'), failure('p', REJECTED), user(MARKER)];
    const { story, counts } = await read([...stop, record('progress', {}), opening]);
    expect(story).toEqual(['call', 'plan: Do it.']);
    expect(counts).toMatchObject({ prompts: 0, rejections: 1, interruptions: 1 });
    expect((await read([user(MARKER), opening])).story).toEqual(['plan: Do it.']);
    expect((await read([...stop, user('Wrong plan')])).story).toEqual(['call', 'rejection', 'prompt: Wrong plan']);
  });
});
