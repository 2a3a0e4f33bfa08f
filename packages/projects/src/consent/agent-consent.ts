import { absolutePath, homeFolder, isInside, realOrGiven } from '@touchstone/host';
import { type Agent, defaultLogFolders, type LogInfo, SOURCES, sourceOf } from '@touchstone/transcripts';

/** The sessions of one agent that were left out for want of consent. */
export interface HeldAgent {
  readonly agent: Agent;
  readonly title: string;
  readonly sessions: number;
}

/** Decides whose logs may be sent, since an upgrade that reads more agents must not send more unasked. */
export class AgentConsent {
  readonly #agreed: readonly Agent[];
  readonly #paths: readonly string[];
  readonly #named = new Set<string>();
  readonly #held = new Map<Agent, Set<string>>();

  /** `paths` are those that the user gave. */
  constructor(agreed: readonly Agent[], paths: readonly string[] = []) {
    this.#agreed = agreed;
    this.#paths = paths.map((path) => realOrGiven(absolutePath(path)));
  }

  /** Notes each session that it turns away. */
  admits({ agent, path, sessionId, subagent }: Pick<LogInfo, 'agent' | 'path' | 'sessionId' | 'subagent'>): boolean {
    if (this.covers(agent) || this.#names(agent, path)) return true;
    if (!subagent) this.hold(agent, sessionId);
    return false;
  }

  /** Whether an agent's text may go, or at least one judged session's. A finding quotes its log, and so needs this too. */
  covers(agent: string | null | undefined, session = ''): boolean {
    const needsConsent = SOURCES.some((one) => one.agent === agent && one.needsConsent);
    return !needsConsent || this.#agreed.includes(agent ?? '') || this.#named.has(session);
  }

  /** Covers a judged session, if the user's paths name its log. */
  coverIfNamed(agent: Agent, session: string, log: string): void {
    if (this.#names(agent, log)) this.#named.add(session);
  }

  /** Notes a session that would have been used, had its agent been covered. */
  hold(agent: Agent, session: string): void {
    this.#held.set(agent, (this.#held.get(agent) ?? new Set<string>()).add(session));
  }

  get held(): HeldAgent[] {
    return Array.from(this.#held, ([agent, { size }]) => ({ agent, title: sourceOf(agent).title, sessions: size }));
  }

  /** A search of the whole home folder comes across an agent's own logs, but does not name them. */
  #names(agent: Agent, log: string): boolean {
    const holds = (path: string): boolean => isInside(path, log) || log.startsWith(`${path}#`);
    const isOwn = (): boolean => defaultLogFolders({ agent }).map(realOrGiven).some(holds);
    return this.#paths.some((path) => holds(path) && !(isInside(path, realOrGiven(homeFolder())) && isOwn()));
  }
}

const list = (words: readonly string[]): string => new Intl.ListFormat('en-GB').format(words);

/** "2 sessions of pi and 1 session of Cursor". */
export const countHeld = (held: readonly HeldAgent[]): string =>
  list(
    held.map(
      ({ title, sessions }) => `${sessions.toLocaleString('en-US')} session${sessions === 1 ? '' : 's'} of ${title}`,
    ),
  );

/** Says what is not sent, and how to have it sent. */
export function describeHeld(held: readonly HeldAgent[]): string[] {
  const agents = held.map(({ agent }) => agent);
  if (agents.length === 0) return [];
  return [
    `No consent yet to send ${countHeld(held)}. Say yes when asked in a terminal, add --agent ${agents.join(',')}, or put \`send_agents: [${agents.join(', ')}]\` in config.yaml; --yes alone is not enough.`,
  ];
}
