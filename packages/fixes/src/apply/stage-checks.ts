import { isDeepStrictEqual } from 'node:util';
import {
  ADAPTERS,
  CHECKED_AGENTS,
  CHECKS_FILE,
  type Check,
  type CheckedAgent,
  checkSchema,
  checksIn,
  HOOK_SCRIPT,
  idsIn,
  readChecksFile,
  withCheck,
  withoutCheck,
} from '@touchstone/checks';
import type { JsonPath } from '@touchstone/config';
import { z } from 'zod';
import { JsonFile } from './json-file.js';
import { type ProjectFiles, refuse } from './project-files.js';

/** The name under which core ships the hook's script. */
export const CHECKS_SCRIPT = 'checks-script.cjs';

/** A check and the hooks that run it, or the hooks alone if the check was there already. */
export const checkAddition = z.object({ checkId: z.string().optional(), agents: z.array(z.enum(CHECKED_AGENTS)) });
type CheckAddition = z.output<typeof checkAddition>;

export interface StageChecksOptions {
  readonly files: ProjectFiles;
  readonly agents: readonly string[];
  /** The text of `CHECKS_SCRIPT`. */
  readonly script: string;
  /** The ids of the checks that other fixes added. This one shares any that it needs, so that they outlast those. */
  readonly shared?: readonly string[];
}

const MAX_STEM = 76;

const group = z
  .object({ hooks: z.array(z.object({ command: z.unknown().optional() }).catch({})) })
  .catch({ hooks: [] });
const settingsSchema = z.object({
  disableAllHooks: z.unknown().optional(),
  hooksConfig: z.object({ enabled: z.unknown().optional() }).catch({}).optional(),
  // Older versions of Gemini CLI keep a switch among the events.
  hooks: z.object({ enabled: z.unknown().optional() }).catchall(z.array(group)).optional(),
});
type Settings = JsonFile<z.output<typeof settingsSchema>>;

const settingsOf = (files: ProjectFiles, agent: CheckedAgent): Settings =>
  new JsonFile(files, ADAPTERS[agent].settings, settingsSchema);

const groupsOf = (settings: Settings, event: string): z.output<typeof group>[] =>
  (event !== 'enabled' && settings.value.hooks?.[event]) || [];

/** The path of the script's entry, or of its group where it stands alone. */
function entryOf(settings: Settings, event: string): JsonPath | undefined {
  for (const [at, { hooks }] of groupsOf(settings, event).entries()) {
    const index = hooks.findIndex((hook) => String(hook.command).includes(HOOK_SCRIPT));
    if (index >= 0) return hooks.length > 1 ? ['hooks', event, at, 'hooks', index] : ['hooks', event, at];
  }
  return undefined;
}

/** The agents whose settings run a project's checks. */
export const agentsHooked = (files: ProjectFiles, among: readonly CheckedAgent[] = CHECKED_AGENTS): CheckedAgent[] =>
  among.filter((agent) => files.read(ADAPTERS[agent].settings)?.includes(HOOK_SCRIPT));

/** Every event gets its entry, so that the checks can be edited with no second install. Returns notes for the person. */
function addHooks(files: ProjectFiles, agent: CheckedAgent): string[] {
  const { entries, text, notes, settings: file } = ADAPTERS[agent];
  if (!entries) {
    const present = files.read(file);
    if (present?.trim() && !present.includes(HOOK_SCRIPT))
      throw refuse(file, "is not Touchstone's, whose file needs that name");
    // Git may have changed the ends of its lines.
    if (present?.replaceAll('\r\n', '\n') !== text) files.write(file, text);
    return [...notes];
  }
  const { events, command, timeout } = entries;
  const settings = settingsOf(files, agent);
  for (const event of events) {
    if (!entryOf(settings, event))
      settings.append(['hooks', event], { hooks: [{ type: 'command', command, timeout }] });
    // An earlier version's command lacks its end. Any other is the person's own choice.
    for (const [at, { hooks }] of groupsOf(settings, event).entries())
      for (const [index, hook] of hooks.entries())
        if (command.startsWith(`${hook.command} ||`))
          settings.replace(['hooks', event, at, 'hooks', index, 'command'], command);
  }
  const { disableAllHooks, hooksConfig } = settings.value;
  if (hooksConfig?.enabled === false)
    return [...notes, `${file} has hooksConfig.enabled off, so no check will run until that is on.`];
  return disableAllHooks === true
    ? [...notes, `${file} has disableAllHooks on, so no check will run until that is off.`]
    : [...notes];
}

/** Takes out these agents' entries, and the script once no agent runs it. */
export function removeCheckHooks(files: ProjectFiles, agents: readonly CheckedAgent[] = CHECKED_AGENTS): void {
  for (const agent of agentsHooked(files, agents)) {
    if (!ADAPTERS[agent].entries) {
      files.write(ADAPTERS[agent].settings, undefined);
      continue;
    }
    const settings = settingsOf(files, agent);
    for (const event of Object.keys(settings.value.hooks ?? {}))
      for (let entry = entryOf(settings, event); entry; entry = entryOf(settings, event)) settings.remove(entry);
  }
  if (agentsHooked(files).length === 0) files.write(HOOK_SCRIPT, undefined);
}

function presentChecks(files: ProjectFiles): Check[] {
  const text = files.read(CHECKS_FILE);
  // Reading a faulty file from the disk throws an error that names the line.
  return text === undefined ? [] : (checksIn(text) ?? readChecksFile(files.locate(CHECKS_FILE)));
}

const ruleOf = ({ id, message, enabled, fires_on, quiet_on, ...rule }: Check): object => rule;

/** Adds checks to a project's file and installs the hooks that run them, in memory. */
export function stageChecks(
  checks: readonly Check[],
  { files, agents: given, script, shared }: StageChecksOptions,
): { additions: CheckAddition[]; notes: string[] } {
  const agents = CHECKED_AGENTS.filter((agent) => given.includes(agent));
  if (agents.length === 0) {
    const names = new Intl.ListFormat('en-GB').format(CHECKED_AGENTS.map((agent) => ADAPTERS[agent].name));
    return { additions: [], notes: [`Checks can be enforced only in ${names}.`] };
  }
  const additions: CheckAddition[] = [];
  const notes: string[] = [];
  for (const check of checks.map((one) => checkSchema.parse(one))) {
    const present = presentChecks(files);
    const twin = present.find((one) => isDeepStrictEqual(ruleOf(one), ruleOf(check)));
    if (twin) {
      const off =
        twin.enabled === false ? ` It is switched off: \`touchstone checks on ${twin.id}\` switches it on.` : '';
      notes.push(`${CHECKS_FILE} already has this check, as ${twin.id}.${off}`);
      if (shared?.includes(twin.id)) additions.push({ checkId: twin.id, agents });
      continue;
    }
    let { id } = check;
    for (let n = 2; present.some((one) => one.id === id); n++) id = `${check.id.slice(0, MAX_STEM)}-${n}`;
    const text = withCheck(files.read(CHECKS_FILE) ?? '', { ...check, id });
    if (!isDeepStrictEqual(checksIn(text), [...present, { ...check, id }]))
      throw refuse(CHECKS_FILE, 'is full, or is not a plain list that a check can be added to');
    files.write(CHECKS_FILE, text);
    additions.push({ checkId: id, agents });
  }
  const wasHooked = isCheckInPlace(files, { agents });
  files.write(HOOK_SCRIPT, script);
  notes.push(...agents.flatMap((agent) => addHooks(files, agent)));
  if (presentChecks(files).some(({ on, action }) => on === 'stop' && action === 'ask'))
    notes.push('No hook can ask you at the end of a turn, so there the agent is sent back to ask you itself.');
  return { additions: additions.length > 0 || wasHooked ? additions : [{ agents }], notes };
}

export function isCheckInPlace(files: ProjectFiles, { checkId, agents }: CheckAddition): boolean {
  const text = files.read(CHECKS_FILE) ?? '';
  return (
    files.read(HOOK_SCRIPT) !== undefined &&
    agentsHooked(files, agents).length === agents.length &&
    // A slip elsewhere in the file does not take the check out.
    (checkId === undefined || (checksIn(text)?.some(({ id }) => id === checkId) ?? text.includes(checkId)))
  );
}

/** Takes out a check, and the hooks once no check is left. */
export function takeOutCheck(files: ProjectFiles, { checkId }: CheckAddition): void {
  const text = files.read(CHECKS_FILE);
  if (checkId !== undefined && text !== undefined) files.write(CHECKS_FILE, withoutCheck(text, checkId));
  if (idsIn(files.read(CHECKS_FILE) ?? '').length === 0) removeCheckHooks(files);
}
