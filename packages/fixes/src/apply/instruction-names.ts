import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { agentFolder, parseCommented, type SettledAgent } from '@touchstone/config';
import { homeFolder, orUndefined } from '@touchstone/host';
import { z } from 'zod';
import { textAt } from './text-at.js';

/** The instruction files that an agent looks for, in the order in which they would take a new rule. */
interface Names {
  /** From the project's root. */
  project(root: string | undefined): readonly string[];
  /** The whole paths of the person's own. */
  user(): readonly string[];
  /** It reads only the first that is there. */
  readonly firstOnly?: boolean;
  /** It follows `@` imports. */
  readonly imports?: boolean;
}

const geminiSettings = z.object({ context: z.object({ fileName: z.union([z.string(), z.array(z.string())]) }) });

/** A project's settings could name any file, so only plain names of Markdown files count. */
function geminiNames(root?: string): string[] {
  const chosen = [...(root ? [join(root, '.gemini')] : []), agentFolder('gemini')]
    .map((folder) => orUndefined(() => geminiSettings.parse(parseCommented(textAt(join(folder, 'settings.json'))))))
    .find(Boolean)?.context.fileName;
  return [...[chosen ?? []].flat().filter((name) => name === basename(name) && name.endsWith('.md')), 'GEMINI.md'];
}

const within = (agent: SettledAgent, names: readonly string[]): string[] =>
  names.map((name) => join(agentFolder(agent), name));

const PI_NAMES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'];

/** Claude Code and Codex choose theirs in ways that no list can say. */
export const NAMES = {
  gemini: { project: geminiNames, user: () => within('gemini', geminiNames()), imports: true },
  opencode: {
    project: () => ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'],
    user: () => [...within('opencode', ['AGENTS.md']), join(homeFolder(), '.claude', 'CLAUDE.md')],
    firstOnly: true,
  },
  pi: { project: () => PI_NAMES, user: () => within('pi', PI_NAMES), firstOnly: true },
  copilot: {
    project: () => ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
    user: () => within('copilot', ['copilot-instructions.md']),
  },
} as const satisfies Partial<Record<SettledAgent, Names>>;

export type ListedAgent = keyof typeof NAMES;

/** Those of some agents that `NAMES` knows. Copilot CLI comes last, since it reads the others' files. */
export const listedAmong = (agents: readonly string[]): [ListedAgent, Names][] =>
  (Object.entries(NAMES) as [ListedAgent, Names][]).filter(([agent]) => agents.includes(agent));

/** Those of some files that the agent reads. */
export const readOf = (
  { firstOnly }: Names,
  paths: readonly string[],
  has: (path: string) => boolean = existsSync,
): string[] => paths.filter((path) => has(path)).slice(0, firstOnly ? 1 : undefined);

/** The file that is made where there is none. Most agents read AGENTS.md, and an override is somebody's own. */
export const newFileOf = (paths: readonly string[]): string =>
  paths.find((path) => basename(path) === 'AGENTS.md') ?? (paths[0] as string);
