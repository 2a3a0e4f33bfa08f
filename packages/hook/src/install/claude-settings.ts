import { readFileSync } from 'node:fs';
import { parse } from '@humanwhocodes/momoa';
import { appendJson, type JsonPath, removeJson, replaceJson } from '@touchstone/config';
import { InputError, replaceFile } from '@touchstone/host';
import { z } from 'zod';
import { isHookCommand } from './hook-command.js';

const EVENTS = ['Stop', 'SessionEnd'] as const;
type HookEvent = (typeof EVENTS)[number];

const TIMEOUT_SECONDS = 10;
const BYTE_ORDER_MARK = '\uFEFF';

const groups = z.array(z.unknown()).optional();
const settingsSchema = z.object({
  disableAllHooks: z.unknown().optional(),
  hooks: z.object({ Stop: groups, SessionEnd: groups }).optional(),
});
const groupSchema = z.object({ hooks: z.array(z.object({ command: z.unknown().optional() }).catch({})) });

function refuse(path: string, why: string): InputError {
  return new InputError(`${path} ${why}, and was left untouched: mend it and try again.`);
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw refuse(path, error instanceof TypeError ? 'is not UTF-8' : `cannot be read (${code})`);
  }
}

/** A parser's own message would quote the file, which may hold keys. */
function check(path: string, text: string): void {
  let value: unknown;
  try {
    parse(text);
    value = JSON.parse(text);
  } catch (error) {
    const { line } = error as { line?: number };
    throw refuse(path, `is not valid JSON${line ? ` (line ${line})` : ''}`);
  }
  const [issue] = settingsSchema.safeParse(value).error?.issues ?? [];
  if (issue?.path.length === 0) throw refuse(path, 'does not hold a JSON object');
  if (issue)
    throw refuse(path, `has a "${issue.path.join('.')}" that is not ${issue.path.length > 1 ? 'a list' : 'an object'}`);
}

/** One of Claude Code's settings files. Edits change only the characters of Touchstone's own entries. */
export class ClaudeSettings {
  readonly #path: string;
  readonly #mark: string;
  readonly #original: string;
  #text: string;

  /** Throws an `InputError` for a file that cannot be understood. A missing or blank one has no settings. */
  constructor(path: string) {
    const whole = readText(path);
    this.#path = path;
    this.#mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    this.#original = whole.trim() ? whole.slice(this.#mark.length) : '{}\n';
    this.#text = this.#original;
    check(path, this.#text);
  }

  get hasHook(): boolean {
    return EVENTS.some((event) => this.#ownEntries(event).length > 0);
  }

  get disablesHooks(): boolean {
    return this.#settings.disableAllHooks === true;
  }

  /** Leaves exactly one entry of Touchstone's under each event. */
  addHook(command: string): this {
    const group = { hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
    if (!this.#settings.hooks) this.#text = appendJson(this.#text, [], {}, 'hooks');
    for (const event of EVENTS) {
      const [first, ...others] = this.#ownEntries(event);
      for (const path of others.reverse()) this.#remove(path);
      if (first) this.#text = replaceJson(this.#text, [...first, 'command'], command);
      else if (this.#settings.hooks?.[event]) this.#text = appendJson(this.#text, ['hooks', event], group);
      else this.#text = appendJson(this.#text, ['hooks'], [group], event);
    }
    return this;
  }

  removeHook(): this {
    for (const event of EVENTS) for (const path of this.#ownEntries(event).reverse()) this.#remove(path);
    return this;
  }

  /** Writes the file if the edits changed it, and says whether they did. */
  save(): boolean {
    if (this.#text === this.#original) return false;
    check(this.#path, this.#text);
    try {
      replaceFile(this.#path, this.#mark + this.#text);
    } catch (error) {
      throw refuse(this.#path, `cannot be written (${(error as NodeJS.ErrnoException).code})`);
    }
    return true;
  }

  get #settings(): z.output<typeof settingsSchema> {
    return JSON.parse(this.#text);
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
      Object.keys(entry.slice(0, depth).reduce((value, key) => value[key], JSON.parse(this.#text))).length;
    const depth = sizeAt(4) > 1 ? 5 : sizeAt(2) > 1 ? 3 : sizeAt(1) > 1 ? 2 : 1;
    this.#text = removeJson(this.#text, entry.slice(0, depth));
  }
}
