import { parse } from '@humanwhocodes/momoa';
import { appendJson, type JsonPath, parseCommented, removeJson, replaceJson } from '@touchstone/config';
import { z } from 'zod';
import { isHookCommand } from './hook-command.js';
import { readText, refuse, write } from './settings-text.js';

type HookEvent = 'Stop' | 'AfterAgent' | 'SessionEnd';

export interface Layout {
  readonly events: readonly HookEvent[];
  /** In the agent's unit of time. */
  readonly timeout: number;
  readonly hasComments?: boolean;
}

export const CLAUDE_LAYOUT: Layout = { events: ['Stop', 'SessionEnd'], timeout: 10 };

const BYTE_ORDER_MARK = '\uFEFF';

const groups = z.array(z.unknown()).optional();
const settingsSchema = z.object({
  disableAllHooks: z.unknown().optional(),
  hooksConfig: z.object({ enabled: z.unknown().optional() }).catch({}).optional(),
  hooks: z.object({ Stop: groups, AfterAgent: groups, SessionEnd: groups }).optional(),
});
const groupSchema = z.object({ hooks: z.array(z.object({ command: z.unknown().optional() }).catch({})) });

/** A parser's own message would quote the file, which may hold keys. */
function check(path: string, text: string, { hasComments }: Layout): void {
  let value: unknown;
  try {
    if (!hasComments) parse(text);
    value = parseCommented(text);
  } catch (error) {
    const { line } = error as { line?: number };
    throw refuse(path, `is not valid JSON${line ? ` (line ${line})` : ''}`);
  }
  const [issue] = settingsSchema.safeParse(value).error?.issues ?? [];
  if (issue?.path.length === 0) throw refuse(path, 'does not hold a JSON object');
  if (issue)
    throw refuse(path, `has a "${issue.path.join('.')}" that is not ${issue.path.length > 1 ? 'a list' : 'an object'}`);
}

/** A settings file in Claude Code's form. Edits change only the characters of Touchstone's own entries. */
export class SharedSettings {
  readonly #path: string;
  readonly #layout: Layout;
  readonly #mark: string;
  readonly #original: string;
  #text: string;

  /** Throws an `InputError` for a file that cannot be understood. A missing or blank one has no settings. */
  constructor(path: string, layout: Layout = CLAUDE_LAYOUT) {
    this.#layout = layout;
    const whole = readText(path);
    this.#path = path;
    this.#mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    this.#original = whole.trim() ? whole.slice(this.#mark.length) : '{}\n';
    this.#text = this.#original;
    check(path, this.#text, layout);
  }

  get hasHook(): boolean {
    return this.#layout.events.some((event) => this.#ownEntries(event).length > 0);
  }

  /** The setting that keeps the agent from running hooks, if one does. */
  get switch(): string | undefined {
    const { disableAllHooks, hooksConfig } = this.#settings;
    if (hooksConfig?.enabled === false) return 'hooksConfig.enabled to false';
    return disableAllHooks === true ? 'disableAllHooks' : undefined;
  }

  /** Leaves exactly one entry of Touchstone's under each event. */
  addHook(command: string): this {
    const group = { hooks: [{ type: 'command', command, timeout: this.#layout.timeout }] };
    if (!this.#settings.hooks) this.#text = appendJson(this.#text, [], {}, 'hooks');
    for (const event of this.#layout.events) {
      const [first, ...others] = this.#ownEntries(event);
      for (const path of others.reverse()) this.#remove(path);
      if (first) this.#text = replaceJson(this.#text, [...first, 'command'], command);
      else if (this.#settings.hooks?.[event]) this.#text = appendJson(this.#text, ['hooks', event], group);
      else this.#text = appendJson(this.#text, ['hooks'], [group], event);
    }
    return this;
  }

  removeHook(): this {
    for (const event of this.#layout.events) for (const path of this.#ownEntries(event).reverse()) this.#remove(path);
    return this;
  }

  /** Writes the file if the edits changed it, and says whether they did. */
  save(): boolean {
    if (this.#text === this.#original) return false;
    check(this.#path, this.#text, this.#layout);
    write(this.#path, this.#mark + this.#text);
    return true;
  }

  get #value(): ReturnType<typeof JSON.parse> {
    return (this.#layout.hasComments ? parseCommented : JSON.parse)(this.#text);
  }

  get #settings(): z.output<typeof settingsSchema> {
    return this.#value;
  }

  #ownEntries(event: HookEvent): JsonPath[] {
    return (this.#settings.hooks?.[event] ?? []).flatMap((group, groupIndex) =>
      (groupSchema.safeParse(group).data?.hooks ?? []).flatMap(({ command }, index) =>
        isHookCommand(command) ? [['hooks', event, groupIndex, 'hooks', index]] : [],
      ),
    );
  }

  /** Removes an entry, and whatever held nothing else: its group, its event, `hooks`. */
  #remove(entry: JsonPath): void {
    const sizeAt = (depth: number): number =>
      Object.keys(entry.slice(0, depth).reduce((value, key) => value[key], this.#value)).length;
    const depth = sizeAt(4) > 1 ? 5 : sizeAt(2) > 1 ? 3 : sizeAt(1) > 1 ? 2 : 1;
    this.#text = removeJson(this.#text, entry.slice(0, depth));
  }
}
