import type { SessionEvent } from '@touchstone/transcripts';
import { expect, it } from 'vitest';
import { isoWeek } from './signal.js';
import { SignalDetector } from './signal-detector.js';

const prompt = [{ kind: 'person', channel: 'prompt', text: 'Go on.' }];
const step = (call: object, text: string, failed = false) => [
  { kind: 'call', callId: 'c', detail: '', ...call },
  { kind: 'result', callId: 'c', failed, text },
];
const edit = (subject: string, refusal?: string) =>
  step({ tool: 'Edit', action: 'edit', subject }, refusal ?? 'Done.', refusal !== undefined);
const run = (subject: string, second = 0, output = 'same') =>
  step({ tool: 'Bash', action: 'command', subject, at: new Date(second * 1000).toISOString() }, output);
const poll = step({ tool: 'TaskOutput', action: 'other', subject: '' }, 'running');
const NOT_FOUND = '<tool_use_error>String to replace not found in file.</tool_use_error>';

it.each([
  ['a refused edit that is tried again', [edit('a', NOT_FOUND), run('ls'), edit('a'), edit('a')], ['editRetries']],
  ['an edit of another file', [edit('a', NOT_FOUND), edit('b')], []],
  ['an edit after the next prompt', [edit('a', NOT_FOUND), prompt, edit('a')], []],
  ["a hook's denial", [edit('a', 'PreToolUse:Edit hook error: no'), edit('a')], []],
  ["a rule's denial", [edit('a', 'Permission to use Edit has been denied.'), edit('a')], []],
  ['a run of identical calls', [run('ls', 0), run('pwd'), run('ls', 5), run('ls', 9)], ['repeatedCalls']],
  ['a median gap under a minute', [run('ls', 0), run('ls', 10), run('ls', 100)], ['repeatedCalls']],
  ['a median gap over a minute', [run('ls', 0), run('ls', 10), run('ls', 200)], []],
  ['another output', [run('ls'), run('ls', 1, 'other')], []],
  ['an edit or a prompt between calls', [run('ls'), edit('a'), run('ls'), prompt, run('ls')], []],
  ['polling', [poll, poll, run('sleep 5; ls'), run('sleep 5; ls')], []],
])('reads %s', (_, steps, expected) => {
  const kinds: string[] = [];
  const detector = new SignalDetector(({ kind }) => kinds.push(kind));
  for (const event of steps.flat()) detector.read(event as unknown as SessionEvent);
  detector.end();
  expect(kinds).toEqual(expected);
});

it.each([0, 5000])('redacts the whole of each text that it quotes, with %i more characters', (more) => {
  const text = `hush ${'x'.repeat(more)} end`;
  const person = (channel: string) => ({ kind: 'person', channel, text });
  const steps = [edit(text, text), edit(text), run(text), run(text), person('interruption'), person('rejection')];
  const texts: string[] = [];
  const redact = (raw: string) => raw.replace(/^hush x* end$/, '[MASK]');
  const detector = new SignalDetector((signal) => texts.push(signal.text), { redact });
  for (const event of steps.flat()) detector.read(event as unknown as SessionEvent);
  expect(texts).toEqual(['Edit [MASK]: [MASK]', 'Bash [MASK] (2 times)', 'At Bash [MASK]', 'Bash [MASK]: "[MASK]"']);
});

it('numbers weeks across the turn of a year', () => {
  const days = ['2024-12-30', '2027-01-03T23:59:00Z', '2027-01-04', 'never'];
  expect(days.map(isoWeek)).toEqual(['2025-W01', '2026-W53', '2027-W01', null]);
});
