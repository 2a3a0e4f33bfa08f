import { digest } from '../../records/event-keys.js';
import { asObject, asText } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { inTag } from '../../records/relayed-text.js';
import {
  blocksOf,
  classifyInput,
  hasOtherSender,
  type Input,
  isHuman,
  PLAN_OPENING,
  SUMMARY_OPENING,
} from './classify-input.js';
import { type Line, uniqueId } from './line.js';
import { disown, markDelivered, releaseHeld } from './read-queue.js';
import { readInterruption, readResult } from './read-result.js';

const PLAN_FOOTER = '\nIf you need specific details from before exiting plan mode';
const SKILL_FOLDER = /^Base directory for this skill: (.*)/;
const NOT_A_BODY = /^(?:\[Image|Continue from where you left off)/;
const OTHERS_TURN = /^(?:peer|coordinator|channel|task.notification|scheduled)/;
const MAX_NAME_LENGTH = 200;

/** Emits a slash command as `/name args`, or the input of a `!` command. */
export function readCommand(line: Line, text: string): void {
  const key = line.key('text', text);
  if (text.startsWith('<bash-input>')) {
    line.person(key, 'shell', inTag(text, 'bash-input') ?? '');
    line.update({ command: undefined });
    return;
  }
  const name = inTag(text, 'command-name')?.replace(/^\//, '');
  // The harness announces a skill or command that the agent chose in the same form.
  const { command } = line.state;
  if (!name || (command?.byAgent && command.name.replace(/^\//, '').split(' ')[0] === name)) return;
  line.person(key, 'command', `/${name} ${inTag(text, 'command-args') ?? ''}`.trim());
  if (name.length > MAX_NAME_LENGTH) return;
  line.update({ command: { name: line.reading.redactor.redact(`/${name}`), byAgent: false } });
}

/** Of the lines that the harness writes in the person's place, only the body of a command or skill is kept. */
function readMachineInput(line: Line, { kind, text }: Input): void {
  if (kind === 'harness' || ((!line.record.isMeta || hasOtherSender(line.record)) && kind !== 'empty')) {
    disown(line, digest(text));
    line.notice('harness');
    return;
  }
  if (kind !== 'prompt' || text === '' || NOT_A_BODY.test(text)) return;
  const name = line.state.command?.name || SKILL_FOLDER.exec(text)?.[1]?.split(/[\\/]/).findLast(Boolean);
  if (!name) return;
  const body = line.redact(text.replace(SKILL_FOLDER, '').trim());
  line.emit(line.key('text', text), { kind: 'instruction', origin: 'command', path: line.redact(name), text: body });
  line.update({ command: undefined });
}

/** A prompt with the same parent as an earlier one replaces it, and all that followed it. */
function noticeRewind(line: Line, key: string): void {
  const parentUuid = uniqueId(line.record.parentUuid);
  const { prompts } = line.state;
  if (!parentUuid || prompts?.some(([, earlier]) => earlier === key)) return;
  const parent = digest(parentUuid);
  const rewoundTo = prompts?.findLast(([earlier]) => earlier === parent)?.[1];
  if (rewoundTo) line.emit(digest(key, 'rewind'), { kind: 'notice', what: 'rewind', rewoundTo });
  line.update({ prompts: appended(prompts, [parent, key]) });
}

function readPrompt(line: Line, { text, words, images }: Input): void {
  if (!words && images === 0) return;
  const key = line.key('text', text);
  noticeRewind(line, key);
  line.person(key, 'prompt', words, images);
  line.update({ stopped: undefined, command: undefined });
}

function readPlan(line: Line, text: string): void {
  const footer = text.lastIndexOf(PLAN_FOOTER);
  const plan = asText(line.record.planContent) || text.slice(PLAN_OPENING.length, footer < 0 ? undefined : footer);
  line.emit(line.key('text', text), { kind: 'plan', text: line.redact(plan.trim()) });
  line.output.retracts = true;
  line.update({ stopped: undefined, command: undefined });
}

function readSummary(line: Line): void {
  if (!line.state.compacting) line.notice('compaction');
  line.update({ compacting: undefined, command: undefined });
}

function readHumanInput(line: Line, input: Input, besideResult: boolean): void {
  const { kind, text, words, images } = input;
  if (!besideResult && kind !== 'harness' && kind !== 'empty') releaseHeld(line);
  if (kind === 'prompt' && besideResult) {
    line.counts.approvalNotes++;
    if (words || images > 0) line.person(line.key('text', text), 'approval', words, images);
  } else if (kind === 'prompt') {
    line.counts.prompts++;
    markDelivered(line, digest(text));
    if (text.startsWith(SUMMARY_OPENING)) readSummary(line);
    else if (words || images > 0) readPrompt(line, input);
    else line.notice('harness');
  } else if (kind === 'interruption') {
    line.counts.interruptions++;
    readInterruption(line, line.key('marker', text));
    // The marker also precedes a plan that opens a fresh context, where it is no complaint.
    line.output.tentative = !besideResult && !words && images === 0;
    readPrompt(line, input);
  } else if (kind === 'command') {
    line.counts.commands++;
    readCommand(line, text);
  } else if (kind === 'plan') readPlan(line, text);
  else if (kind === 'harness') line.notice('harness');
  else if (kind === 'local') line.update({ command: undefined });
}

/** Reads a `user` line of the main chain. Most of them are not the person's. */
export function readUser(line: Line): void {
  if (line.record.isCompactSummary) {
    readSummary(line);
    return;
  }
  const { content } = asObject(line.record.message);
  const human = isHuman(line.record);
  let results = 0;
  blocksOf(content).forEach((block, index) => {
    if (block.type !== 'tool_result') return;
    readResult(line, block, index, human);
    results++;
  });
  const input = classifyInput(content);
  // The person can still reject, approve or interrupt in a turn that another opened.
  const opens = results === 0 && input.kind !== 'interruption' && !line.record.origin;
  if (human && !(opens && OTHERS_TURN.test(asText(line.record.turnOrigin)))) readHumanInput(line, input, results > 0);
  else readMachineInput(line, input);
  if (line.output.events.length > 1) line.output.tentative = false;
}
