import type { JsonPath } from '@touchstone/config';
import { SHELL_TOOLS } from '@touchstone/shell';
import { z } from 'zod';
import { eventOf, type GuardRule, RULES_NAME, SCRIPT_NAME } from '../guard/guard-rule.js';
import { JsonFile } from './json-file.js';
import type { ProjectFiles } from './project-files.js';

/** The name under which core ships the guard's script. */
export const GUARD_SCRIPT = 'guard-script.cjs';

export const HOOKED_AGENTS = ['claude-code', 'codex'] as const;
export type HookedAgent = (typeof HOOKED_AGENTS)[number];

/** The commands are fixed text, and hold no path of this machine, so that they work in every clone. */
const LAYOUTS = {
  'claude-code': {
    folder: '.claude/hooks',
    settings: '.claude/settings.json',
    root: '$CLAUDE_PROJECT_DIR',
    matcher: [...SHELL_TOOLS['claude-code'], 'Read', 'Grep', 'Edit', 'MultiEdit', 'Write', 'NotebookEdit'].join('|'),
  },
  codex: {
    folder: '.codex/hooks',
    settings: '.codex/hooks.json',
    root: '$(git rev-parse --show-toplevel 2>/dev/null || pwd)',
    matcher: [...SHELL_TOOLS.codex, 'apply_patch'].join('|'),
  },
} as const;
/** The matcher of version 0.1.0, which lacks a shell tool. Any other is the person's own choice. */
const OLD_MATCHER = 'Bash|PowerShell|Read|Edit|MultiEdit|Write|NotebookEdit';
const EVENTS = ['PreToolUse', 'Stop'] as const;
const TIMEOUT_SECONDS = 30;

const strings = z.array(z.string());
const command = z.object({
  program: z.string(),
  spelling: z.string().optional(),
  subcommand: z.string().optional(),
  script: z.boolean().optional(),
  flags: strings,
  operands: strings,
});
const decision = z.enum(['deny', 'ask']);
const rule = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('command'),
    command,
    decision,
    mentions: strings.optional(),
    except: z.array(command).optional(),
  }),
  z.object({ type: z.literal('path'), path: z.string(), access: z.enum(['read', 'write', 'delete']), decision }),
  z.object({ type: z.literal('text'), text: z.string(), extensions: strings }),
  z.object({ type: z.literal('required'), command, before: command.optional() }),
]);
const rulesSchema = z.object({ rules: z.array(rule.and(z.object({ id: z.string().optional() }))).default([]) });
const group = z
  .object({ matcher: z.unknown().optional(), hooks: z.array(z.object({ command: z.unknown().optional() }).catch({})) })
  .catch({ hooks: [] });
const settingsSchema = z.object({
  disableAllHooks: z.unknown().optional(),
  hooks: z.object({ PreToolUse: z.array(group).optional(), Stop: z.array(group).optional() }).optional(),
});

/** The guard of one agent in one project: its script, its rules, and their entries in the agent's settings. */
export class AgentHooks {
  readonly rulesFile: string;
  readonly #files: ProjectFiles;
  readonly #layout: (typeof LAYOUTS)[HookedAgent];
  readonly #script: string;
  readonly #rules: JsonFile<z.output<typeof rulesSchema>>;
  readonly #settings: JsonFile<z.output<typeof settingsSchema>>;

  constructor(files: ProjectFiles, agent: HookedAgent) {
    this.#files = files;
    this.#layout = LAYOUTS[agent];
    this.#script = `${this.#layout.folder}/${SCRIPT_NAME}`;
    this.rulesFile = `${this.#layout.folder}/${RULES_NAME}`;
    this.#rules = new JsonFile(files, this.rulesFile, rulesSchema);
    this.#settings = new JsonFile(files, this.#layout.settings, settingsSchema);
  }

  get disabled(): boolean {
    return this.#settings.value.disableAllHooks === true;
  }

  /** The rules that the agent would be held to. */
  get inForce(): (GuardRule & { readonly id?: string })[] {
    if (this.#files.read(this.#script) === undefined) return [];
    return this.#rules.value.rules.filter((one) => this.#entry(eventOf(one)));
  }

  add(id: string, added: GuardRule, script: string): void {
    const event = eventOf(added);
    const { root, matcher } = this.#layout;
    this.#files.write(this.#script, script);
    if (!this.#rules.value.rules.some((one) => one.id === id)) this.#rules.append(['rules'], { id, ...added });
    const hooks = [{ type: 'command', command: `node "${root}/${this.#script}"`, timeout: TIMEOUT_SECONDS }];
    if (!this.#entry(event)) this.#settings.append(['hooks', event], event === 'Stop' ? { hooks } : { matcher, hooks });
    const [, , at, shared] = this.#entry('PreToolUse') ?? [];
    if (typeof at === 'number' && !shared && this.#settings.value.hooks?.PreToolUse?.[at]?.matcher === OLD_MATCHER)
      this.#settings.replace(['hooks', 'PreToolUse', at, 'matcher'], matcher);
  }

  /** Brings the script up to date, and says whether it is installed. */
  renew(script: string): boolean {
    if (this.#files.has(this.#script)) this.#files.write(this.#script, script);
    return this.#files.has(this.#script);
  }

  /** Removes a rule, and then whatever no other rule needs. */
  remove(id: string): void {
    const index = this.#rules.value.rules.findIndex((one) => one.id === id);
    if (index >= 0) this.#rules.remove(['rules', index]);
    const { rules } = this.#rules.value;
    for (const event of EVENTS) {
      const entry = this.#entry(event);
      if (entry && !rules.some((one) => eventOf(one) === event)) this.#settings.remove(entry);
    }
    if (rules.length === 0) for (const file of [this.rulesFile, this.#script]) this.#files.write(file, undefined);
  }

  /** The path of the script's entry, or of its group where it stands alone. */
  #entry(event: (typeof EVENTS)[number]): JsonPath | undefined {
    for (const [at, { hooks }] of (this.#settings.value.hooks?.[event] ?? []).entries()) {
      const index = hooks.findIndex((hook) => String(hook.command).includes(this.#script));
      if (index >= 0) return hooks.length > 1 ? ['hooks', event, at, 'hooks', index] : ['hooks', event, at];
    }
    return undefined;
  }
}
