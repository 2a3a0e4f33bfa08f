import type { Action, CallEvent, Channel, ResultEvent, SessionEvent } from '@touchstone/transcripts';

/** How many characters of a text's two ends are worth their tokens. */
export interface Keep {
  readonly head: number;
  readonly tail: number;
}

/** What follows an event decides how much it matters. */
export interface Outlook {
  /** The agent hands the turn back with this message, so it holds its claims about the work. */
  readonly closing: boolean;
  /** Multiplies what is kept. */
  readonly weight: number;
}

/** What a result needs to know of its call. */
export interface CallNote {
  readonly action: Action;
  readonly checks: boolean;
}

/** How many events ahead `outlookOf` looks. */
export const LOOKAHEAD = 6;

const keep = (head: number, tail: number): Keep => ({ head, tail });

export const CLOSING_MESSAGE = keep(2200, 800);
export const NARRATION = keep(400, 200);
export const PLAN = keep(3000, 1000);
/** Only a command that writes a file inline comes near this. */
const COMMAND = keep(9000, 3000);
const SUBJECT = keep(300, 100);
const FAILURE = keep(300, 700);
const CHECK_OUTPUT = keep(150, 600);

const DETAIL: Record<Action, Keep> = {
  command: keep(0, 0),
  edit: keep(250, 200),
  read: keep(100, 0),
  delegate: keep(350, 0),
  ask: keep(600, 0),
  plan: keep(600, 200),
  track: keep(120, 0),
  other: keep(200, 0),
};

const OUTPUT: Record<Action, Keep> = {
  command: keep(150, 200),
  edit: keep(0, 0),
  read: keep(0, 0),
  delegate: keep(350, 250),
  ask: keep(100, 0),
  plan: keep(0, 0),
  track: keep(0, 0),
  other: keep(150, 100),
};

// A pipe hides a runner's exit code, so a check is known by its command, and its verdict by the end of its output.
const CHECK_COMMAND =
  /\b(?:tests?|specs?|check|lint|build|typecheck|verify|ci|make|pytest|jest|vitest|mocha|rspec|phpunit|tox|tsc|mypy|ruff|eslint|clippy|vet|ctest|unittest|mvn|gradlew?)\b/i;

const BREAKING_IN = new Set<Channel>(['rejection', 'interruption', 'mid-turn']);

export function noteCall({ action, subject }: CallEvent<string>): CallNote {
  return { action, checks: action === 'command' && CHECK_COMMAND.test(subject) };
}

export function keepOfSubject({ action }: CallEvent<string>): Keep {
  return action === 'command' ? COMMAND : SUBJECT;
}

export function keepOfDetail({ action }: CallEvent<string>): Keep {
  return DETAIL[action];
}

export function keepOfResult({ failed }: ResultEvent<string>, call: CallNote | undefined): Keep {
  if (failed) return FAILURE;
  return call?.checks ? CHECK_OUTPUT : OUTPUT[call?.action ?? 'other'];
}

/** The outlook for a second, fuller rendering: eight times what an ordinary event keeps, and more near a prompt. */
export function fullerOutlook({ closing, weight }: Outlook): Outlook {
  return { closing, weight: 6 + 2 * weight };
}

/**
 * Weighs an event by the ones after it. Breaking in is plainly an objection. An ordinary prompt may be one, in any
 * language, so what comes just before it also counts for more.
 */
export function outlookOf(ahead: readonly SessionEvent<string>[]): Outlook {
  let distance = 0;
  for (const event of ahead) {
    if (event.kind === 'notice' || event.kind === 'instruction') continue;
    if (event.kind === 'person') {
      return { closing: distance === 0, weight: BREAKING_IN.has(event.channel) ? 3 : distance < 3 ? 2 : 1 };
    }
    distance++;
  }
  return { closing: distance === 0, weight: 1 };
}
