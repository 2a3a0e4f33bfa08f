import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { environment } from '@touchstone/host';
import { type Answer, fieldsOf, type HookEvent } from './hook/adapter.js';
import { ADAPTERS, type CheckedAgent } from './hook/agents/index.js';
import { answerTo, type Session, type Setting, unknownSession } from './hook/answer.js';
import { Kept } from './hook/kept.js';
import { placeOf } from './hook/place.js';
import { CHECKS_FILE, type Check, EVENTS } from './language/check.js';

export interface HookOptions {
  readonly agent: string;
  /** The project's real path. */
  readonly root: string;
  /** Where to keep sessions' state, outside the project. */
  readonly folder: string;
  /** Changes when the script does, whose language may then differ. */
  readonly version: string;
  /** Gives the event as the agent wrote it. */
  readonly input: () => string;
}

type Loaded = { readonly checks: readonly Check[]; readonly fault?: string };

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const failure = (reason: string): string => `Touchstone's checks did not run, so nothing was stopped: ${reason}`;

async function load(kept: Kept, { root, version }: HookOptions): Promise<Loaded> {
  const path = join(root, CHECKS_FILE);
  if (!existsSync(path))
    return { checks: [], fault: `${path} is missing. Restore it, or run \`touchstone checks uninstall\`.` };
  const text = readFileSync(path, 'utf8');
  const known = fieldsOf(kept.read(path));
  if (known.text === text && known.version === version) return known as Loaded;
  let loaded: Loaded;
  try {
    // The parser and the schema are slow to load, so they wait for a file that has changed.
    const { readChecksFile } = await import('./language/schema.js');
    loaded = { checks: readChecksFile(path) };
  } catch (error) {
    loaded = { checks: [], fault: reasonOf(error) };
  }
  if (readFileSync(path, 'utf8') === text) kept.write(path, { ...loaded, text, version });
  return loaded;
}

async function handle(
  event: HookEvent,
  can: Pick<Setting, 'canAsk' | 'remindsLate'>,
  options: HookOptions,
): Promise<Answer> {
  const { root, agent } = options;
  const kept = new Kept(options.folder);
  const { checks, fault } = await load(kept, options);
  const setting = { checks, place: placeOf(root, event.cwd || root), ...can };
  const key = JSON.stringify([agent, root, event.session]);
  const inSession = (): Answer => {
    const found = kept.read(key) as Session | undefined;
    const session = found?.state?.memories && found.blocks ? found : unknownSession();
    const before = JSON.stringify(session);
    const answer = answerTo(event, session, setting);
    if (JSON.stringify(session) !== before) kept.write(key, session);
    return answer;
  };
  // With no state to say which checks have acted, they would send the agent back for ever.
  if (!event.session && event.kind === 'stop' && event.again) return {};
  if (!fault) return event.session ? kept.alone(key, inSession) : answerTo(event, unknownSession(), setting);
  // The session's state waits for the file to be mended, and the hook's own files are still watched.
  const answer = answerTo(event, unknownSession(), setting);
  return event.kind === 'after' || answer.action ? answer : { warning: failure(fault) };
}

/** The installed hook: takes one event, and returns what to print. Whatever goes wrong, the agent may go on. */
export async function runHook(options: HookOptions): Promise<string> {
  // Copilot CLI runs Claude Code's entries too. It sets this variable for its hooks, and not for its commands.
  const isGuest = options.agent === 'claude-code' && Boolean(environment().COPILOT_PROJECT_DIR);
  const agent = isGuest ? 'copilot' : options.agent;
  const adapter = ADAPTERS[agent as CheckedAgent] ?? ADAPTERS['claude-code'];
  const print = (answer: Answer, kind?: HookEvent['kind']): string =>
    [adapter.reply(answer, kind)]
      .flat()
      .map((line) => JSON.stringify(line))
      .join('\n');
  try {
    const input = fieldsOf(JSON.parse(options.input()));
    if (isGuest && existsSync(join(options.root, adapter.settings))) return '';
    const event = adapter.read(input);
    const can = { canAsk: adapter.canAsk(input), remindsLate: adapter.remindsLate };
    const answer = event && (await handle(event, can, { ...options, agent }));
    return answer?.action || answer?.warning ? print(answer, event?.kind) : '';
  } catch (error) {
    return print({
      warning: failure(error instanceof SyntaxError ? "the agent's event is not JSON." : reasonOf(error)),
    });
  }
}

/** Does what most calls do, to no effect, so that V8 has compiled it before its work is kept. */
export function warmUp(): void {
  const conditions = {
    contains: '^--no-\\w+\\b|(all|[a-z]*) tests?.{0,9}$',
    after_edit: ['src/**/*.{js,ts}'],
    unless_ran: ['npm test'],
  };
  const checks = EVENTS.map((on): Check => ({ id: on, on, action: 'block', message: '', ...conditions }));
  const call = {
    action: 'command',
    command: `cd src && A=1 npm test 2>&1 | tail -5 > a.ts; git commit -m "$(echo 'all tests')"`,
  } as const;
  const [session, setting] = [unknownSession(), { checks, place: placeOf('/', '/'), canAsk: true }];
  for (const kind of ['after', 'before', 'stop'] as const)
    answerTo(
      { kind, session: '', cwd: '', call, message: () => 'All tests', outcome: () => ({ failed: false, output: '' }) },
      session,
      setting,
    );
}
