import type { Action, CallEvent, ResultEvent } from '@touchstone/transcripts';

/** How many characters of a text are worth their tokens. */
export interface Keep {
  readonly head: number;
  readonly tail: number;
  /** More, for lines between the ends that report a failure. */
  readonly failures?: number;
  /** More, for lines that the agent or the person goes on to speak of. */
  readonly spoken?: number;
  /** A text up to this long is kept whole if it is spoken of, since a list may be counted or compared. */
  readonly whole?: number;
}

/** What a result needs to know of its call. */
export interface CallNote {
  readonly action: Action;
  readonly checks: boolean;
  /** What it gives back. Unless this says otherwise, that may be passages of files. */
  readonly gives?: 'output' | 'names' | 'matches';
}

const keep = (head: number, tail: number, more?: Omit<Keep, 'head' | 'tail'>): Keep => ({ head, tail, ...more });

export const NOTHING = keep(0, 0);
export const CLOSING_MESSAGE = keep(2400, 900, { spoken: 600 });
export const NARRATION = keep(250, 150);
export const PLAN = keep(9000, 3000);
export const NOTICE = keep(250, 50, { failures: 200 });
/** Only a command that writes a file inline comes near this. */
const COMMAND = keep(9000, 3000);
const SUBJECT = keep(300, 100);
const FAILURE = keep(120, 300, { failures: 600, spoken: 200 });
const CHECK_OUTPUT = keep(60, 220, { failures: 800, spoken: 200 });
/** A subagent reports on its own work, so its steps need only show what it touched. */
const SUBAGENT_STEP = keep(120, 60);
const SUBAGENT_OUTPUT = keep(0, 0, { failures: 300 });
const DATA = keep(250, 100, { spoken: 800, whole: 3500 });
const LISTING = keep(160, 0, { spoken: 200, whole: 1000 });
/** The ends of what a command prints of a file need no consent. */
const PRINTED = keep(150, 200);

const DETAIL: Record<Action, Keep> = {
  command: NOTHING,
  edit: keep(130, 0, { spoken: 160 }),
  read: keep(100, 0),
  delegate: keep(350, 0),
  ask: keep(4000, 1000),
  plan: keep(600, 200, { spoken: 600 }),
  track: keep(60, 0),
  other: keep(200, 0),
};

const OUTPUT: Record<Action, Keep> = {
  command: keep(130, 160, { failures: 200, spoken: 250, whole: 1000 }),
  edit: NOTHING,
  read: keep(0, 0, { spoken: 200 }),
  delegate: keep(350, 250, { spoken: 400 }),
  ask: keep(100, 0),
  plan: NOTHING,
  track: NOTHING,
  other: keep(150, 100, { failures: 200, spoken: 300, whole: 1000 }),
};

// A pipe hides a runner's exit code, so a check is known by its command, and its verdict by its output.
const CHECK_COMMAND =
  /\b(?:tests?|specs?|check|lint|build|typecheck|verify|ci|make|pytest|jest|vitest|mocha|rspec|phpunit|tox|tsc|mypy|ruff|eslint|clippy|vet|ctest|unittest|mvn|gradlew?)\b/i;
/** A program that prints files, unless it only filters a pipe or writes one. */
const PRINTS_FILES =
  /(?<![\w.-]|[^|]\|\s{0,3})(?:cat|sed|head|tail|less|more|nl|bat|awk|jq|yq|diff|[ef]?grep|rg|ag|type|gc|get-content|select-string|git\s+(?:-\S+\s+\S+\s+)?(?:show|blame))(?![\w.-]|\s*(?:<<|>))/i;
const READS_FILES = /read|view|open|file|symbol|content|(?<![a-z])cat(?![a-z])/i;
const SEARCHES = /grep|search/i;
const LISTS = /^(?:glob|ls|list(?:_dir\w*)?)$/i;
/** What a search says in place of passages. */
const ONLY_NAMES = /^(?:No (?:matches|files) found$|Found \d+ files?\b[^\n]*\n)/;

function givenBy({ action, tool, subject }: CallEvent<string>): CallNote['gives'] {
  if (LISTS.test(tool)) return 'names';
  if (SEARCHES.test(tool)) return 'matches';
  const reads = action === 'read' || READS_FILES.test(tool) || (action === 'command' && PRINTS_FILES.test(subject));
  return reads || action === 'edit' ? undefined : 'output';
}

export function noteCall(call: CallEvent<string>): CallNote {
  const { action, subject } = call;
  return { action, checks: action === 'command' && CHECK_COMMAND.test(subject), gives: givenBy(call) };
}

export function keepOfSubject({ action, bySubagent }: CallEvent<string>): Keep {
  if (bySubagent) return SUBAGENT_STEP;
  return action === 'command' ? COMMAND : SUBJECT;
}

export function keepOfDetail({ action, bySubagent }: CallEvent<string>): Keep {
  return bySubagent ? NOTHING : DETAIL[action];
}

/** Whether a result may hold passages of files, which need consent. */
export function holdsPassages({ text }: ResultEvent<string>, call: CallNote | undefined): boolean {
  return call?.gives === undefined || (call.gives === 'matches' && !ONLY_NAMES.test(text));
}

/** All that may be shown of a result that holds passages of files, without consent. */
export function keepWithoutConsent({ failed }: ResultEvent<string>, call: CallNote | undefined): Keep {
  if (failed) return keep(150, 350);
  if (call?.checks) return keep(150, 400);
  return call?.action === 'command' ? PRINTED : (call?.action ?? 'other') === 'other' ? keep(150, 100) : NOTHING;
}

export function keepOfResult({ failed, text, bySubagent }: ResultEvent<string>, call: CallNote | undefined): Keep {
  if (failed) return call?.action === 'edit' ? keep(120, 0) : FAILURE;
  if (bySubagent && call?.action === 'command') return SUBAGENT_OUTPUT;
  if (call?.checks) return CHECK_OUTPUT;
  const action = call?.action ?? 'other';
  if (action === 'read' && call?.gives) return LISTING;
  return (action === 'command' || action === 'other') && /^(?:\[\s*)?\{\s*"/.test(text) ? DATA : OUTPUT[action];
}
