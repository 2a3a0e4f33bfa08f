import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import {
  ADAPTERS,
  CHECKED_AGENTS,
  CHECKS_FILE,
  type Check,
  type CheckedAgent,
  describeCheck,
  failedExamples,
  HOOK_SCRIPT,
  idsIn,
  readChecksFile,
  withSwitch,
} from '@touchstone/checks';
import { agentFolder } from '@touchstone/config';
import {
  AgentHooks,
  agentsHooked,
  CHECKS_SCRIPT,
  GUARD_SCRIPT,
  ProjectFiles,
  removeCheckHooks,
  stageChecks,
  unifiedDiff,
} from '@touchstone/fixes';
import { absolutePath, homeFolder, InputError, realOrGiven } from '@touchstone/host';
import { setUp, shipped } from './set-up.js';

/** A change to a project's checks or their hooks. Its text is redacted. */
export interface ChecksChange {
  readonly root: string;
  readonly agents: readonly CheckedAgent[];
  readonly checks: readonly { readonly id: string; readonly enabled: boolean; readonly summary: string }[];
  /** Every file that it writes or removes. The diff leaves out the script. */
  readonly files: readonly string[];
  readonly diff: string;
  readonly notes: readonly string[];
  /** Whether it has been written. */
  readonly changed: boolean;
}

export interface ChecksRequest {
  /** The project, or a folder in it. The default is the working folder. */
  readonly folder?: string;
  /** Of `CHECKED_AGENTS`. Installing defaults to Claude Code, Codex and any other in use, and uninstalling to all. */
  readonly agents?: readonly string[];
  /** Sees the change, and returns false to stop it. It is not asked if there is none. */
  readonly confirm?: (change: ChecksChange) => boolean | Promise<boolean>;
}

/** The nearest folder that has checks, looking no higher than the repository. */
function projectAt(folder = '.'): ProjectFiles {
  const start = absolutePath(folder);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${start} is not a folder: name the project's folder.`);
  for (let at = start; at !== dirname(at); at = dirname(at))
    if ([CHECKS_FILE, HOOK_SCRIPT, '.git'].some((name) => existsSync(join(at, name)))) return new ProjectFiles(at);
  return new ProjectFiles(start);
}

function checksPath(files: ProjectFiles): string {
  const path = files.locate(CHECKS_FILE);
  if (files.has(CHECKS_FILE)) return path;
  throw new InputError(`There is no ${path}: write your checks there, or have \`touchstone propose\` draft some.`);
}

function agentsOf(names: readonly string[] = CHECKED_AGENTS): CheckedAgent[] {
  const unknown = names.find((name) => !Object.hasOwn(ADAPTERS, name));
  if (unknown !== undefined || names.length === 0)
    throw new InputError(
      `Checks cannot run in "${unknown ?? ''}": name ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(CHECKED_AGENTS)}.`,
    );
  return CHECKED_AGENTS.filter((agent) => names.includes(agent));
}

/** What shows that a project is worked on with an agent. Some ask for trust once they find a hook, so no other gets one. */
const SIGNS: Partial<Record<CheckedAgent, readonly string[]>> = {
  gemini: ['.gemini', 'GEMINI.md'],
  opencode: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  copilot: ['.github/hooks', '.github/copilot-instructions.md', '.github/instructions'],
  pi: ['.pi'],
};

const agentsInUse = (files: ProjectFiles): CheckedAgent[] =>
  CHECKED_AGENTS.filter(
    (agent) => (SIGNS[agent]?.some((sign) => files.has(sign)) ?? true) || existsSync(agentFolder(agent)),
  );

async function carryOut(
  files: ProjectFiles,
  { agents, checks = [], notes = [] }: { agents: CheckedAgent[]; checks?: Check[]; notes?: string[] },
  confirm?: ChecksRequest['confirm'],
): Promise<ChecksChange> {
  const { redactor } = setUp();
  const change: ChecksChange = {
    root: redactor.redact(files.root ?? ''),
    agents,
    checks: checks.map((check) => ({
      id: check.id,
      enabled: check.enabled !== false,
      summary: redactor.redact(describeCheck(check)),
    })),
    files: files.changes.map(({ file }) => file),
    diff: unifiedDiff(files.changes, redactor),
    notes,
    changed: false,
  };
  if (change.files.length === 0 || (await confirm?.(change)) === false) return change;
  files.save();
  for (const { file, after } of files.changes)
    for (let folder = posix.dirname(file); after === undefined && folder !== '.'; folder = posix.dirname(folder))
      files.removeIfEmpty(folder);
  return { ...change, changed: true };
}

/** Has agents run a project's checks. It refuses a file with a mistake, or with an example that does not hold. */
export async function installChecks({ folder, agents: names, confirm }: ChecksRequest = {}): Promise<ChecksChange> {
  const files = projectAt(folder);
  const agents = agentsOf(names ?? agentsInUse(files));
  if (files.root === realOrGiven(homeFolder()))
    throw new InputError("Hooks in your home folder would bind every project: name one project's folder.");
  // An older guard gives a teammate on Copilot CLI no reason.
  const hasGuard =
    agents.some((agent) => agent === 'claude-code' || agent === 'copilot') &&
    new AgentHooks(files, 'claude-code').renew(readFileSync(shipped(GUARD_SCRIPT), 'utf8'));
  if (hasGuard && !files.has(CHECKS_FILE)) return carryOut(files, { agents: ['claude-code'] }, confirm);
  const path = checksPath(files);
  const checks = readChecksFile(path);
  const faults = checks
    .filter(({ enabled }) => enabled !== false)
    .flatMap((check) => failedExamples(check).map((fault) => `${path}: ${check.id}: ${fault}`));
  if (faults.length > 0)
    throw new InputError(
      setUp().redactor.redact(`${faults.join('\n')}\nNothing was installed: mend the check or its example.`),
    );
  const { notes } = stageChecks([], { files, agents, script: readFileSync(shipped(CHECKS_SCRIPT), 'utf8') });
  const others = names ? [] : CHECKED_AGENTS.filter((agent) => !agents.includes(agent));
  if (others.length > 0) notes.push(`If a teammate uses another agent, add it: --agent ${others.join(',')}.`);
  return carryOut(files, { agents, checks, notes }, confirm);
}

/** Takes the hooks out again, and leaves the file of checks. */
export async function uninstallChecks({ folder, agents: names, confirm }: ChecksRequest = {}): Promise<ChecksChange> {
  const files = projectAt(folder);
  const agents = agentsHooked(files, agentsOf(names));
  removeCheckHooks(files, agents);
  for (const { file, after } of files.changes) if (/^\{\s*\}\s*$/.test(after ?? '')) files.write(file, undefined);
  return carryOut(files, { agents }, confirm);
}

/** Switches one check on or off in the project's file. */
export async function switchCheck(
  id: string,
  { enabled, folder }: { readonly enabled: boolean; readonly folder?: string },
): Promise<ChecksChange> {
  const files = projectAt(folder);
  const path = checksPath(files);
  const checks = readChecksFile(path).flatMap((check) => (check.id === id ? { ...check, enabled } : []));
  const text = files.read(CHECKS_FILE) ?? '';
  if (checks.length === 0)
    throw new InputError(`${path} has no check "${id}". It has: ${idsIn(text).join(', ') || 'none'}.`);
  files.write(CHECKS_FILE, withSwitch(text, id, enabled));
  return carryOut(files, { agents: agentsHooked(files), checks });
}
