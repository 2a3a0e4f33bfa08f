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
