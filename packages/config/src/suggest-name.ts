import { distance } from 'fastest-levenshtein';
import { z } from 'zod';

/** A name without its letter case, spaces and punctuation. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_.\u200B\uFEFF\p{Pd}]/gu, '');
}

/** The one of `names` that `typed` is, or may be a misspelling of. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const [best] = names
    .map((name) => ({ name, gap: distance(plainName(typed), plainName(name)) }))
    .filter(({ name, gap }) => gap <= Math.max(2, name.length / 4) && gap < name.length - 1)
    .sort((a, b) => a.gap - b.gap);
  return best?.name;
}

type Schema = z.core.$ZodType;
type Path = readonly PropertyKey[];

/** The schemas that do the work behind wrappers, pipes and unions. */
function unwrap(schema: Schema): Schema[] {
  if (schema instanceof z.ZodPipe) return [schema.in, schema.out].flatMap(unwrap);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(unwrap);
  if (schema instanceof z.ZodLazy) return unwrap(schema.unwrap());
  const { def } = schema._zod;
  return 'innerType' in def ? unwrap(def.innerType as Schema) : [schema];
}

function fieldsOf(schema: Schema): [string, Schema][] {
  return unwrap(schema).flatMap((inner) => (inner instanceof z.ZodObject ? Object.entries<Schema>(inner.shape) : []));
}

function schemasAt(schema: Schema, [step, ...rest]: Path): Schema[] {
  if (step === undefined) return [schema];
  const children = unwrap(schema).flatMap((inner): Schema[] => {
    if (inner instanceof z.ZodArray) return [inner.element];
    if (inner instanceof z.ZodRecord) return [inner.valueType];
    return fieldsOf(inner).flatMap(([name, field]) => (name === step ? [field] : []));
  });
  return children.flatMap((child) => schemasAt(child, rest));
}

/** Two slips in a name of this length still leave no doubt of what was meant. */
const LONG_NAME = 12;

function isSlip(typed: string, name: string): boolean {
  const at = [...name].findIndex((letter, index) => letter !== typed[index]);
  const swapped = name.slice(0, at) + name.charAt(at + 1) + name.charAt(at) + name.slice(at + 2);
  return typed === swapped || distance(typed, name) <= (name.length >= LONG_NAME ? 2 : 1);
}

/** The known keys from which an unknown `key` in the mapping at `path` differs only by a slip of the hand. */
export function mistypedKeys(schema: Schema, path: Path, key: string): string[] {
  const fields = schemasAt(schema, path).flatMap(fieldsOf);
  return fields.map(([name]) => name).filter((name) => isSlip(plainName(key), plainName(name)));
}

/** What to do about an unknown `key` in the mapping at `path`: respell it, move it, or choose from the known keys. */
export function suggestKey(schema: Schema, path: Path, key: string): string {
  // In `{input: 0,5}` the comma ends the value, and the 5 becomes a key.
  if (/^\d+$/.test(key)) return 'if it is the end of a number, write that with a decimal point and no comma';
  const typed = plainName(key);
  const fields = schemasAt(schema, path).flatMap(fieldsOf);
  const names = [...new Set(fields.map(([name]) => name))];

  for (const [parent, field] of fields) {
    const child = fieldsOf(field).find(([name]) => plainName(name) === typed || plainName(parent + name) === typed);
    if (child) return `did you mean ${child[0]}, indented under ${parent}?`;
  }
  const nearest = nearestName(key, names);
  if (nearest) return `did you mean ${nearest}?`;
  if (path.length > 0 && fieldsOf(schema).some(([name]) => name === key)) return 'move it to the top level, unindented';
  return names.length > 0 ? `remove it or use one of ${names.join(', ')}` : 'remove it';
}
