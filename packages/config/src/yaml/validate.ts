import type { z } from 'zod';

const KINDS: Readonly<Record<string, string>> = {
  string: 'text; put it in quotes',
  number: 'a number, in digits with no unit or comma',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, with "- " before each item',
  object: 'a mapping of "key: value" lines, with a space after each colon',
};

function describeBound(origin: string, words: string, bound: number | bigint): string {
  if (origin === 'string') return `must have ${words} ${bound} character${bound === 1 ? '' : 's'}`;
  if (origin === 'array') return `must have ${words} ${bound} item${bound === 1 ? '' : 's'}`;
  return `must be ${words} ${bound}`;
}

/** A zod error map whose words follow a field's name and never quote its value. A schema's own message wins over it. */
export function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is missing; add it';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected === 'record' ? 'object' : issue.expected] ?? `a ${issue.expected}`}`;
    case 'too_small':
      return describeBound(issue.origin, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'too_big':
      return describeBound(issue.origin, issue.inclusive ? 'at most' : 'less than', issue.maximum);
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'invalid_format':
      if (issue.format === 'url') return 'must be a URL, such as http://localhost:11434/v1';
      return issue.format === 'regex' ? `must match ${issue.pattern}` : `must be a valid ${issue.format}`;
    default:
      return 'is not in a form that this field takes; check it against the documentation';
  }
}

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];
type Container = Record<PropertyKey, unknown>;

/** The checked data, or what is wrong with it. */
export type Validation<Output> = { readonly data: Output; readonly issues?: never } | { readonly issues: Issue[] };

const MAX_ROUNDS = 8;
const NUMBER = /^[+-]?(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Swaps a union's issue for those of the only branch that has the value's type, as they name the field at fault. */
function flatten(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [branch, other] = issue.errors.filter(
    (issues) => !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0),
  );
  if (!branch || other) return [issue];
  return branch.flatMap((inner) => flatten({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** What the writer plainly meant by a value that the schema refused; the value itself where that is not plain. */
function intended(value: unknown, issue: Issue, source: () => string | undefined): unknown {
  if (value === null) return undefined;
  if (value === undefined || typeof value === 'object') return value;
  const word = String(value).trim().toLowerCase();
  if (issue.code === 'invalid_value') return issue.values.find((one) => String(one).toLowerCase() === word) ?? value;
  if (issue.code !== 'invalid_type') return value;
  if (issue.expected === 'string') return source() ?? String(value);
  if (issue.expected === 'array') return [value];
  if (issue.expected === 'number' && NUMBER.test(word)) return Number(word.replaceAll('_', ''));
  if (issue.expected === 'boolean' && /^(?:true|yes|on|1)$/.test(word)) return true;
  if (issue.expected === 'boolean' && /^(?:false|no|off|0)$/.test(word)) return false;
  return value;
}

function mend(data: unknown, issue: Issue, sourceOf?: (path: Path) => string | undefined): boolean {
  const key = issue.path.at(-1);
  const parent = issue.path.slice(0, -1).reduce((at: unknown, step) => (at as Container | undefined)?.[step], data);
  if (key === undefined || typeof parent !== 'object' || parent === null) return false;
  const container = parent as Container;
  const meant = intended(container[key], issue, () => sourceOf?.(issue.path));
  if (Object.is(meant, container[key])) return false;
  if (meant === undefined) delete container[key];
  else container[key] = meant;
  return true;
}

/**
 * Checks data against a schema, first mending in place what has only one reading: a quoted number, `yes` for true, a
 * choice in other letter case, a number where text is wanted, one item for a list, and a key with no value.
 */
export function validate<Schema extends z.ZodType>(
  data: unknown,
  schema: Schema,
  sourceOf?: (path: Path) => string | undefined,
): Validation<z.output<Schema>> {
  for (let round = 1; ; round++) {
    const result = schema.safeParse(data, { error: describeIssue });
    if (result.success) return { data: result.data };
    const issues = result.error.issues.flatMap(flatten);
    if (round === MAX_ROUNDS || issues.filter((issue) => mend(data, issue, sourceOf)).length === 0) return { issues };
  }
}
