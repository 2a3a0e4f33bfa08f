import type { z } from 'zod';
import { type Mistake, mistakesError, nameField } from './mistakes.js';
import { parseYaml } from './parse-yaml.js';
import { readTextFile } from './read-text-file.js';
import { suggestKey } from './suggest-key.js';
import { validate } from './validate.js';

const MAX_YAML_BYTES = 8 * 1024 * 1024;

/**
 * Reads a YAML file and checks it against a schema; an empty file is an empty mapping. Mistakes are thrown together, with
 * file, line and field. Use `z.strictObject` to have misspelt keys caught. A message of the schema's own follows the
 * field's name ("must be …"), and should not quote the value.
 */
export function readYamlFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  const { data, lineOf, sourceOf } = parseYaml(readTextFile(path, { limit: MAX_YAML_BYTES }), path);
  const result = validate(data ?? {}, schema, sourceOf);
  if (!result.issues) return result.data;
  const mistakes = result.issues.flatMap((issue): Mistake[] => {
    if (issue.code !== 'unrecognized_keys') {
      return [{ line: lineOf(issue.path), text: `${nameField(issue.path)} ${issue.message}` }];
    }
    return issue.keys.map((key) => ({
      line: lineOf([...issue.path, key]),
      text: `${nameField([...issue.path, key])} is not a known key; ${suggestKey(schema, issue.path, key)}`,
    }));
  });
  throw mistakesError(path, mistakes);
}
