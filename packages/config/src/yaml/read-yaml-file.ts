import type { z } from 'zod';
import { readTextFile } from '../files/read-text-file.js';
import { mistypedKeys, suggestKey } from '../suggest-name.js';
import { describeMistake, type Mistake, mistakesError, nameField, parseYaml } from './parse-yaml.js';
import { validate } from './validate.js';

const MAX_YAML_BYTES = 8 * 1024 * 1024;

export interface ReadYamlOptions {
  /**
   * For files that were written for a laxer reader: a repeated or unknown key is then only warned of. A key that
   * is one slip from an absent one stays a mistake, since ignoring it would change what the file means.
   */
  readonly onWarning?: (message: string) => void;
}

type Mapping = Record<PropertyKey, unknown>;

/** Removes the unknown keys that are no misspelling, and returns their paths. */
function removeStrangers(data: unknown, schema: z.ZodType, issues: readonly z.core.$ZodIssue[]): PropertyKey[][] {
  return issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') return [];
    const mapping = issue.path.reduce((at: Mapping, step) => at[step] as Mapping, data as Mapping);
    const strangers = issue.keys.filter((key) =>
      mistypedKeys(schema, issue.path, key).every((name) => name in mapping),
    );
    for (const key of strangers) delete mapping[key];
    return strangers.map((key) => [...issue.path, key]);
  });
}

/**
 * Reads a YAML file and checks it against a schema; an empty file is an empty mapping. Mistakes are thrown together, with
 * file, line and field. Use `z.strictObject` to have misspelt keys caught. A message of the schema's own follows the
 * field's name ("must be …"), and should not quote the value.
 */
export function readYamlFile<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  options: ReadYamlOptions = {},
): z.output<Schema> {
  return readYamlText(readTextFile(path, { limit: MAX_YAML_BYTES }), path, schema, options);
}

/** Does the same for YAML that is in no file. Mistakes are said to be in `path`. */
export function readYamlText<Schema extends z.ZodType>(
  text: string,
  path: string,
  schema: Schema,
  { onWarning }: ReadYamlOptions = {},
): z.output<Schema> {
  const warn = onWarning && ((mistake: Mistake): void => onWarning(describeMistake(path, mistake)));
  const { data, lineOf, sourceOf } = parseYaml(text, path, warn);
  const unknownKey = (field: PropertyKey[], state: string): Mistake => ({
    line: lineOf(field),
    text: `${nameField(field)} ${state}; ${suggestKey(schema, field.slice(0, -1), String(field.at(-1)))}`,
  });

  let result = validate(data ?? {}, schema, sourceOf);
  if (warn && result.issues) {
    for (const field of removeStrangers(data, schema, result.issues)) {
      warn(unknownKey(field, 'is not a known key, and is ignored'));
    }
    result = validate(data ?? {}, schema, sourceOf);
  }
  if (!result.issues) return result.data;
  const mistakes = result.issues.flatMap((issue): Mistake[] =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => unknownKey([...issue.path, key], 'is not a known key'))
      : [{ line: lineOf(issue.path), text: `${nameField(issue.path)} ${issue.message}` }],
  );
  throw mistakesError(path, mistakes);
}
