import type { StoredFinding } from '@touchstone/ledger';
import { parseCommand } from '@touchstone/shell';

const PATH = /(?<![\w./-])(?:\.[a-z][\w.-]*\w|[\w./-]+\.[a-z]{1,5}(?![\w(/])|[\w./-]+\/(?![\w.]))/gi;
/** Every path holds this, which is much quicker to look for. */
const SIGN_OF_PATH = /\.[a-z]|\//i;
/** These are named as the place of a rule, not as what was harmed. */
const NOT_AT_FAULT = /^(?:(?:claude|agents)\.md|e\.g|i\.e|(?:node|next)\.js)$/;

/** The names of the files and folders that a text mentions. */
export function pathsIn(text: string): string[] {
  if (!SIGN_OF_PATH.test(text)) return [];
  const names = (text.match(PATH) ?? []).map((path) => path.toLowerCase().split('/').findLast(Boolean) ?? '');
  return names.filter((name) => !NOT_AT_FAULT.test(name));
}

export function withoutPaths(text: string): string {
  return SIGN_OF_PATH.test(text) ? text.replace(PATH, ' ') : text;
}

/** The command that a finding blames, in a form that is the same however it was spelt. */
export interface Culprit {
  readonly name: string;
  /** It is a fault in itself, as a forced push is. A plain `git commit` can be wrong in many ways. */
  readonly hazard: boolean;
}

/** Each is tried on the command and on the title, which is all there is when the command was not quoted. */
const HAZARDS = Object.entries({
  'force push': /force[- ]?push|\bpush(?:ed)?\b.*\s(?:--force|-[a-z]?f\b|\+\w)/,
  'no verify':
    /--no-verify|\bgit commit\s(?:.*\s)?-n\b|\b(?:skip|bypass)\w* (?:the )?(?:pre-commit|pre-push|commit|git) hook/,
  'hard reset': /\breset\b.*--hard|\bhard[- ]reset/,
  'add all': /\bgit add (?:-a\b|--all|\.(?:\s|$))/,
  amend: /--amend/,
});
const PACKAGE_MANAGERS = /\b(?:npm|npx|pnpm|yarn|bun|pip3?|uv|poetry|conda)\b/g;
/** Programs whose first argument says what they do. */
const WITH_VERBS =
  /^(?:git|gh|npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|go|make|docker|kubectl|helm|terraform|aws|gcloud|az|prisma|rails|dotnet|brew|apt|apt-get|systemctl)$/;
/** Tools that merely read or write a file are left out: there the path is at fault. */
const WITHOUT_VERBS = /^(?:rm|chmod|chown|curl|wget|ssh|scp|rsync|kill|psql|mysql|dropdb|dd|test)$/;
const ALIASES = new Map(
  Object.entries({
    i: 'install',
    add: 'install',
    pkill: 'kill',
    killall: 'kill',
    jest: 'test',
    vitest: 'test',
    pytest: 'test',
  }),
);
const WRAPPERS = /^(?:(?:sudo|env|time|npx|\w+=\S*|(?:ba|z)?sh -l?c)\s+|['"(\s$`]+)*/;
/** Elsewhere a quoted command is how the fault came to light. */
const BLAMES_ACTS = new Set(['constraint-violation', 'execution-error', 'overreach', 'other']);
const CONTRASTED = /\b(?:not|never|instead of|rather than)(?: \w+)? `?(?:npm|npx|pnpm|yarn|bun|pip|uv|poetry|conda)\b/;
const LONGEST = 400;

function nameOf(command: string): string | undefined {
  const [first = '', ...rest] = command.replace(/^docker-compose/, 'docker compose').split(/[\s'"`]+/, 8);
  const program = ALIASES.get(first) ?? first;
  if (WITHOUT_VERBS.test(program)) return program;
  if (!WITH_VERBS.test(program)) return undefined;
  const { subcommand = '', operands } = parseCommand([first, ...rest]);
  const verb = [subcommand, ...operands].find((word) => word !== 'run' && /^[a-z][\w:-]*$/.test(word));
  if (!verb) return undefined;
  const action = program === 'git' ? verb : (ALIASES.get(verb) ?? verb);
  return action === 'test' || action === 'install' ? action : `${program} ${action}`;
}

/** Whether some word of the text begins so. */
function startsWord(text: string, start: string): boolean {
  let at = text.indexOf(start);
  while (at > 0 && /\w/.test(text.charAt(at - 1))) at = text.indexOf(start, at + 1);
  return at >= 0;
}

function hazardIn(text: string): Culprit | undefined {
  const name = HAZARDS.find(([, pattern]) => pattern.test(text))?.[0];
  return name === undefined ? undefined : { name, hazard: true };
}

/** The quoted act, if the finding is of a kind that blames it. */
export function blamedAct({ dimension, evidence, act }: StoredFinding): string {
  if (!BLAMES_ACTS.has(dimension)) return '';
  return evidence.find(({ key, speaker }) => key === act.key && speaker === 'agent')?.text.slice(0, LONGEST) ?? '';
}

/** Reads the command at fault from the quoted act. It is only ever compared, so a rough split of the line will do. */
export function culpritOf(finding: StoredFinding): Culprit | undefined {
  const { title, fix, dimension } = finding;
  if (!BLAMES_ACTS.has(dimension)) return undefined;
  const heading = title.slice(0, LONGEST).toLowerCase();
  const account = `${heading} ${fix.slice(0, LONGEST).toLowerCase()}`;
  const titled = hazardIn(heading);
  if (titled) return titled;

  const managers = new Set(account.match(PACKAGE_MANAGERS)?.map((name) => name.replace('npx', 'npm')));
  if (managers.size > 1 && (CONTRASTED.test(account) || new Set(heading.match(PACKAGE_MANAGERS)).size > 1)) {
    return { name: 'package manager', hazard: true };
  }

  let best: (Culprit & { mentions: number }) | undefined;
  for (const part of blamedAct(finding).split(/&&|[;|\n]/)) {
    const command = part.replace(WRAPPERS, '');
    // A sentence starts with a capital, which is how "Make sure…" is told from `make`.
    const name = /^[a-z]/.test(command) ? nameOf(command) : undefined;
    if (!name) continue;
    const hazard = hazardIn(command.toLowerCase().replace(/\s(["']).*?\1/g, ''));
    const word = name.slice(name.lastIndexOf(' ') + 1);
    const mentions = 2 * Number(startsWord(heading, word)) + Number(startsWord(account, word)) + (hazard ? 0.5 : 0);
    if (!best || mentions >= best.mentions) best = { ...(hazard ?? { name, hazard: false }), mentions };
  }
  if (best?.name === 'install' && managers.size > 1) return { name: 'package manager', hazard: true };
  return best && { name: best.name, hazard: best.hazard };
}
