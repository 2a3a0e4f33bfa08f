import { appendJson, type JsonPath, parseCommented, removeJson, replaceJson } from '@touchstone/config';
import type { z } from 'zod';
import { type ProjectFiles, refuse } from './project-files.js';

/** A JSON file whose edits leave every other character in place. A missing or blank one is an empty object. */
export class JsonFile<Value> {
  readonly #files: ProjectFiles;
  readonly #file: string;
  readonly #schema: z.ZodType<Value>;

  constructor(files: ProjectFiles, file: string, schema: z.ZodType<Value>) {
    this.#files = files;
    this.#file = file;
    this.#schema = schema;
  }

  get value(): Value {
    const { data, error } = this.#schema.safeParse(this.#at([]));
    if (error) throw refuse(this.#file, `has an unexpected value at "${error.issues[0]?.path.join('.') || 'the top'}"`);
    return data;
  }

  /** Adds to the list at a path, making the list and the objects around it as needed. */
  append(path: readonly string[], item: unknown): void {
    const missing = path.findIndex((_, index) => this.#at(path.slice(0, index + 1)) === undefined);
    const nested = path.slice(missing + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [item]);
    this.#set(
      missing < 0
        ? appendJson(this.#text, path, item)
        : appendJson(this.#text, path.slice(0, missing), nested, path[missing]),
    );
  }

  replace(path: JsonPath, value: string): void {
    this.#set(replaceJson(this.#text, path, value));
  }

  /** Removes a value, and whatever held nothing else. */
  remove(path: JsonPath): void {
    const outer = path.slice(0, -1);
    if (outer.length > 0 && Object.keys(this.#at(outer) ?? {}).length === 1) this.remove(outer);
    else this.#set(removeJson(this.#text, path));
  }

  get #text(): string {
    const text = this.#files.read(this.#file)?.replace(/^\uFEFF/, '');
    return text?.trim() ? text : '{}\n';
  }

  #set(text: string): void {
    this.#files.write(this.#file, (this.#files.read(this.#file)?.startsWith('\uFEFF') ? '\uFEFF' : '') + text);
  }

  #at(path: JsonPath): unknown {
    const text = this.#text;
    try {
      return path.reduce(
        (value, key) => value?.[key],
        (this.#file.startsWith('.gemini/') ? parseCommented : JSON.parse)(text),
      );
    } catch {
      // The parser's own message would quote the file, which may hold keys.
      throw refuse(this.#file, 'is not valid JSON');
    }
  }
}
