import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Something that happens in a session, in terms that hold for any agent. */
export interface Step {
  /** `inject`: the program speaks in the person's place. `compact`: it sums the conversation up. */
  readonly does: 'prompt' | 'say' | 'run' | 'read' | 'edit' | 'inject' | 'compact' | 'interrupt' | 'reject';
  /** The words, the command or the path. */
  readonly text: string;
  /** What a call prints, or what an edit puts in the place of `old`. */
  readonly output?: string;
  readonly exit?: number;
}

export interface Session {
  readonly id: string;
  readonly cwd: string;
  /** Milliseconds since 1970. */
  readonly start: number;
  readonly steps: readonly Step[];
  /** It begins with a copy of that session. */
  readonly forkOf?: Session;
}

export interface StampedStep extends Step {
  readonly id: string;
  readonly time: number;
  readonly timestamp: string;
  readonly cwd: string;
}

/** One way in which an agent keeps a session. */
export interface Format {
  readonly agent: string;
  /** Writes the whole session where the agent would, and gives its path. */
  write(home: string, session: Session): string;
  /** What its logs cannot hold. */
  readonly lacks?: readonly (Step['does'] | 'results' | 'own folder')[];
  /** Of AGENTS.md, CLAUDE.md and GEMINI.md, those that it loads when a project has all three. */
  readonly loads: readonly string[];
}

/** A session's steps, after those that it copied, each with an id and a time that a fork keeps. */
export function stamped({ id, cwd, start, steps, forkOf }: Session): StampedStep[] {
  const own = steps.map((step, index) => {
    const time = start + (index + 1) * 10_000;
    return { ...step, id: hash('sha256', `${id} ${index}`).slice(0, 8), time, timestamp: iso(time), cwd };
  });
  return [...(forkOf ? stamped(forkOf) : []), ...own];
}

export const iso = (time: number): string => new Date(time).toISOString();

export function save(home: string, name: string, content: string | readonly object[]): string {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === 'string' ? content : content.map((line) => `${JSON.stringify(line)}\n`).join(''),
  );
  return path;
}
