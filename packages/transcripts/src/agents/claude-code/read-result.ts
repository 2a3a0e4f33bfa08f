import { stripVTControlCharacters } from 'node:util';
import { asObject, asText, type JsonObject } from '../../records/json.js';
import { withoutRelayed } from '../../records/relayed-text.js';
import { INTERRUPTED, imagesIn, textsOf, withoutInjected } from './classify-input.js';
import type { Line, OpenCall } from './line.js';

const REJECTED = /^The user doesn't want to (?:proceed with this tool use|take this action)/;
const ANSWERED = /^(?:User has answered your questions|Your questions have been answered|The user answered:)/;
const FEEDBACK = 'the user said:\n';
const HARNESS_NOTE = /(?:^|\n)Note: The user's next message[^\n]*$/;
/** One answer in `"question"="answer", "question"="answer". You can now…`. */
const QUOTED_ANSWER = /"="(.*?)"(?=, "|\. You can now| user notes:| selected preview:|\.?$)/gs;

/** Emits an interruption, unless it is part of a stop that has been emitted. */
export function readInterruption(line: Line, key: string): void {
  if (line.state.stopped) return;
  line.person(key, 'interruption', '');
  line.update({ stopped: true });
}

/** What the person said in rejecting a call. The request to clarify is a button's text, not theirs. */
function feedbackOf(text: string): string {
  const at = text.indexOf(FEEDBACK);
  const said = at < 0 ? '' : text.slice(at + FEEDBACK.length);
  return said.startsWith('The user wants to clarify') ? '' : said;
}

function answersOf(result: JsonObject, text: string): string {
  const given = Object.values(asObject(result.answers)).flat().map(asText);
  const answers = given.length > 0 ? given : [...text.matchAll(QUOTED_ANSWER)].map((match) => match[1]);
  const notes = Object.values(asObject(result.annotations)).map((annotation) => asText(asObject(annotation).notes));
  return [...answers, ...notes].filter(Boolean).join('\n');
}

/** The result has the plan as approved, perhaps edited; old versions have it only in the call. */
function approvedPlan(result: JsonObject, text: string, call: OpenCall): string {
  return asText(result.plan) || /^## Approved Plan.*\n([\s\S]+)/m.exec(text)?.[1] || (call.text ?? '');
}

function closeCall(line: Line, callId: string): OpenCall | undefined {
  const call = line.state.calls?.find((each) => each.id === callId);
  if (call) line.update({ calls: line.state.calls?.filter((each) => each !== call) });
  return call;
}

/** Reads a `tool_result` block, which may be the person's rejection, answer or approval in place of output. */
export function readResult(line: Line, block: JsonObject, index: number, human: boolean): void {
  const raw = textsOf(block.content).join('\n');
  const text = withoutInjected(raw).trimEnd();
  const key = line.key(index, `${asText(block.tool_use_id)}\n${raw}`);
  const callId = line.id(block.tool_use_id);
  const call = closeCall(line, callId);
  const failed = Boolean(block.is_error);
  const result = asObject(line.record.toolUseResult);

  if (human && failed && REJECTED.test(raw)) {
    const feedback = feedbackOf(text);
    line.counts.rejections++;
    if (feedback) line.counts.rejectionFeedback++;
    if ((line.record.toolDenialKind ?? 'user-rejected') === 'user-rejected') {
      line.person(key, 'rejection', withoutRelayed(feedback.replace(HARNESS_NOTE, '').trim()));
      line.update({ stopped: true });
      // Accepting a plan into a fresh context is logged as its rejection.
      line.output.tentative = call?.awaits === 'approval' && !feedback;
      return;
    }
  } else if (human && failed && raw.startsWith(INTERRUPTED)) {
    readInterruption(line, key);
    return;
  } else if (human && !failed && ANSWERED.test(raw)) {
    line.counts.answers++;
    const answers = call?.awaits === 'answer' ? answersOf(result, text) : '';
    if (answers) {
      line.person(key, 'answer', answers);
      return;
    }
  } else if (human && !failed && call?.awaits === 'approval' && raw.startsWith('User has approved')) {
    const plan = approvedPlan(result, text, call).trim();
    if (plan) {
      line.emit(key, { kind: 'plan', text: line.redact(plan) });
      return;
    }
  }

  if (call?.awaits === 'skill' && !failed) line.update({ command: { name: call.text ?? '', byAgent: true } });
  // Colour codes in the middle of a secret would hide it from the redactor.
  const plain = text.includes('\u001b') ? stripVTControlCharacters(text) : text;
  const shown = plain === '' && imagesIn(block.content) > 0 ? '(image)' : plain;
  line.emit(key, { kind: 'result', callId, failed, text: line.redact(shown) });
}
