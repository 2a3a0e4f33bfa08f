import { createHash } from 'node:crypto';
import type { Redactor } from '@touchstone/redact';
import type { PersonEvent, SessionEvent } from '@touchstone/transcripts';
import type { Block, Place } from '../blocks/block.js';
import { type Condensable, type CondenseOptions, condense } from '../blocks/condense.js';
import { holdsPassages, noteCall } from '../blocks/evidence.js';
import type { Outlook } from '../blocks/outlook.js';
import { type Allowance, blockTokens } from '../packets/budget.js';
import { type Source, sourceBlock, toSource } from '../packets/source.js';
import type { OpenCall, Progress } from './window.js';

interface AdvanceOptions {
  readonly outlook: Outlook;
  readonly allowance: Allowance;
  /** The most that one shortened event may take. */
  readonly blockTokens: number;
  readonly redactor: Redactor;
  readonly fuller?: boolean;
  readonly fileContents?: boolean;
}

export interface Step {
  readonly progress: Progress;
  /** Absent for instructions, which are shown ahead of the transcript. */
  readonly block?: Block;
  readonly source?: Source;
  /** If asked for, and `block` leaves something out. */
  readonly fuller?: Block;
}

export const MAX_OPEN_CALLS = 32;
const MAX_FAILURES = 8;
export const MAX_RECENT = 16;
const FULLER_CHARACTERS = 20_000;
/** A failed command, and the end of what it printed, each take this much when they are carried. */
const FAILURE_BLOCK_TOKENS = 80;

function nextPlace(progress: Progress, event: SessionEvent): Progress {
  const position = progress.position + 1;
  // An approved plan arrives with the person's approval, and so opens no turn of the agent's.
  if (event.kind === 'instruction' || event.kind === 'notice' || event.bySubagent) return { ...progress, position };
  const side = event.kind === 'person' || event.kind === 'plan' ? 'person' : 'agent';
  if (side === progress.side) return { ...progress, position };
  return { ...progress, position, side, turn: progress.turn + 1, turnKey: event.key };
}

function placeAt({ position, turn, turnKey }: Progress, { key, at }: SessionEvent): Place {
  return { key, position, turn, turnKey, at };
}

/** The person's words, whole, at the place that `progress` has reached. */
export function personBlock(progress: Progress, event: PersonEvent): Block {
  const via = event.channel === 'prompt' ? undefined : event.channel;
  const attributes = { turn: progress.turn, via, images: event.images || undefined };
  return { ...placeAt(progress, event), tag: 'person', attributes, segments: event.text === '' ? [] : [event.text] };
}

/** Counts a source towards the room that later windows keep for it. */
export function withSource(progress: Progress, source: Source | undefined): Progress {
  if (!source || source.kind === 'rewind') return progress;
  const tokens = blockTokens(sourceBlock(source));
  return source.kind === 'instruction'
    ? { ...progress, instructionTokens: progress.instructionTokens + tokens }
    : { ...progress, promptTokens: progress.promptTokens + tokens };
}

function remember(progress: Progress, block: Block): Progress {
  return { ...progress, recent: [...progress.recent.slice(1 - MAX_RECENT), block] };
}

function advanceAgent(before: Progress, event: Condensable, place: Place, options: AdvanceOptions): Step {
  const { outlook, redactor, allowance, fileContents } = options;
  let progress = before;
  let call: OpenCall | undefined;
  // What is carried forward is stored, and may outlast the consent, so it holds no passages of files.
  const fit = (tokens: number, more?: Partial<CondenseOptions>): Block =>
    condense(event, { place, outlook, call, redactor, ...more }, tokens);
  const brief = (): Block => fit(Math.min(FAILURE_BLOCK_TOKENS, allowance.failures / 2));

  if (event.kind === 'call') {
    call = { ...noteCall(event), id: event.callId, number: progress.calls + 1 };
    if (event.action === 'command') {
      const hash = createHash('sha256').update(event.subject).digest('hex').slice(0, 16);
      call = { ...call, command: { hash, block: brief() } };
    }
    progress = { ...progress, calls: call.number, openCalls: [...progress.openCalls.slice(1 - MAX_OPEN_CALLS), call] };
  } else if (event.kind === 'result') {
    call = progress.openCalls.findLast(({ id }) => id === event.callId);
    const command = call?.command;
    const failures = progress.failures.filter(({ hash }) => hash !== command?.hash);
    if (command && event.failed) failures.push({ hash: command.hash, blocks: [command.block, brief()] });
    const openCalls = progress.openCalls.filter((open) => open !== call);
    progress = { ...progress, openCalls, failures: failures.slice(-MAX_FAILURES) };
  }

  const block = fit(options.blockTokens, { fileContents });
  const fuller =
    options.fuller && block.segments.some((segment) => typeof segment === 'number')
      ? fit(Number.POSITIVE_INFINITY, { fileContents, atLeast: FULLER_CHARACTERS })
      : undefined;
  if (event.kind === 'plan') return { progress, block, fuller };
  const recentTokens = Math.min(allowance.recent * 0.6, options.blockTokens);
  const asShown =
    blockTokens(block) <= recentTokens && !(fileContents && event.kind === 'result' && holdsPassages(event, call));
  return { progress: remember(progress, asShown ? block : fit(recentTokens)), block, fuller };
}

/** Takes one event: gives it its place, renders it, and updates what is carried forward. */
export function advance(before: Progress, event: SessionEvent, options: AdvanceOptions): Step {
  const placed = nextPlace(before, event);
  const place = placeAt(placed, event);
  const source = toSource(event, place, options.redactor.redact(''));
  const progress = withSource(placed, source);
  if (event.kind === 'instruction') return { progress, source };
  if (event.kind === 'notice' && event.what === 'no-results') {
    const standing = condense(event, { ...options, place }, options.blockTokens);
    return {
      progress: { ...progress, standing, instructionTokens: progress.instructionTokens + blockTokens(standing) },
    };
  }
  if (event.kind !== 'person') return { ...advanceAgent(progress, event, place, options), source };

  const block = personBlock(placed, event);
  return { progress: source ? progress : remember(progress, block), block, source };
}
