import { existsSync, readFileSync, rmSync } from 'node:fs';
import { findPlaces } from '@touchstone/config';
import { decodeText, InputError, orUndefined, replaceFile } from '@touchstone/host';
import type { Binding } from '@touchstone/projects';
import { SOURCES } from '@touchstone/transcripts';
import { z } from 'zod';
import { HookFolder } from '../trigger/hook-folder.js';
import { HOOKED_AGENTS, type HookedAgent } from './hooked-agents.js';

const consentSchema = z.object({
  settingsFile: z.string(),
  /** Whose file that is. The default is Claude Code's. */
  hookedAgent: z.enum(HOOKED_AGENTS).optional(),
  project: z.string().nullable(),
  /** The consent covers the other worktrees and clones of the project's repository too. */
  wholeRepository: z.boolean().optional(),
  destination: z.string(),
  /** When the hook was first installed here. */
  since: z.iso.datetime(),
  pastSessions: z.boolean(),
  otherAgents: z.boolean(),
  /** Whose sessions are judged. The first release did not record this. */
  agents: z.array(z.string()).optional(),
  /** Whether passages of files that the agent read may be sent, for as long as the config says so too. */
  fileContents: z.boolean().optional(),
  judgeConfigFile: z.string().optional(),
  /** The variables that `recordEnvironment` kept. */
  env: z.record(z.string(), z.string()),
  node: z.string(),
  program: z.string(),
});

/** What a person agreed to when they installed the hook in one settings file, for one project or for all. */
export type Consent = Readonly<z.output<typeof consentSchema>>;

type Scope = Pick<Consent, 'agents' | 'otherAgents' | 'hookedAgent'>;

/** Where the hook is installed. `project` is the folder whose sessions are judged, or null for all. */
export type HookTarget = Pick<Consent, 'settingsFile' | 'project' | 'hookedAgent'>;

export const hookedAgentOf = ({ hookedAgent }: Pick<Consent, 'hookedAgent'>): HookedAgent =>
  hookedAgent ?? 'claude-code';

/** Claude Code has a file for each installation. In the other agents, a project's shares the person's file. */
export const isSame = (one: HookTarget, other: HookTarget): boolean =>
  one.settingsFile === other.settingsFile && (!one.hookedAgent || one.project === other.project);

/** The agents that an installation judges. One from the first release keeps to those that could be read then. */
export function agentsOf({ agents, otherAgents, hookedAgent }: Scope): readonly string[] {
  return agents ?? (otherAgents ? ['claude-code', 'codex', 'chat'] : [hookedAgentOf({ hookedAgent })]);
}

/** The agents that an installation would judge if it were made today. */
export function agentsToday(scope: Scope): readonly string[] {
  return scope.otherAgents ? SOURCES.map(({ agent }) => agent) : agentsOf(scope);
}

/** Whether its project's folder has been deleted, and the hook with it. That is no fault to report. */
export function hasLapsed({ project }: Consent): boolean {
  return project !== null && !existsSync(project);
}

/** Throws an `InputError` if the record is damaged, since nothing may be sent on a guess. */
export function readConsents({ consentFile }: HookFolder): Consent[] {
  try {
    return z.array(consentSchema).parse(JSON.parse(decodeText(readFileSync(consentFile))));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new InputError(`${consentFile} cannot be read, so nothing is judged: run \`touchstone hook install\` again.`);
  }
}

/** The projects that are bound to one destination, for every command. A binding outlives its folder. */
export function bindingsOf(consents: readonly Consent[]): Binding[] {
  return consents.flatMap(({ project, destination }) => (project === null ? [] : { folder: project, destination }));
}

/** The bindings of the hooks that were installed for this store. */
export function readBindings(dataFolder: string = findPlaces().dataFolder): Binding[] {
  return bindingsOf(readConsents(new HookFolder(dataFolder)));
}

/** For commands that rewrite the record, to which a damaged one is as good as none. */
export function salvageConsents(folder: HookFolder): Consent[] {
  return orUndefined(() => readConsents(folder)) ?? [];
}

/** Records or withdraws the consent of one installation. */
export function setConsent(folder: HookFolder, target: HookTarget, consent: Consent | undefined): void {
  const others = salvageConsents(folder).filter((other) => !isSame(other, target));
  const all = consent ? [consent, ...others] : others;
  if (all.length === 0) rmSync(folder.consentFile, { force: true });
  else replaceFile(folder.consentFile, `${JSON.stringify(all, null, 2)}\n`);
}
