import { InputError } from '@touchstone/host';

const MAX_LISTED = 50;
const WORD = '(?:[a-zA-Z][a-z]{0,13}(?:[A-Z][a-z]{2,13}){0,3}|[A-Z]{2,12})\\d?';
const PLAIN_WORDS = new RegExp(`^(?=.{1,32}$)${WORD}(?:[ _.-]${WORD}){0,3}$`);

/** One thing wrong in a file. */
export interface Mistake {
  readonly line: number;
  readonly text: string;
}

/** Names a field, as in `redact.patterns[0]`. A name that is not plain words may be a pasted key, and is hidden. */
export function nameField(path: readonly PropertyKey[]): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    return PLAIN_WORDS.test(String(step)) ? `.${String(step)}` : '.(name hidden)';
  });
  return steps.join('').replace(/^\./, '') || 'the top level';
}

export function describeMistake(file: string, { line, text }: Mistake): string {
  return `${file}:${line}: ${text.replace(/[^.?]$/, '$&.')}`;
}

/** One error that lists a file's mistakes in order, one a line. */
export function mistakesError(file: string, mistakes: readonly Mistake[]): InputError {
  const sorted = mistakes.toSorted((a, b) => a.line - b.line);
  const lines = sorted.slice(0, MAX_LISTED).map((mistake) => describeMistake(file, mistake));
  if (sorted.length > MAX_LISTED) lines.push(`${file} has ${sorted.length - MAX_LISTED} more mistakes.`);
  return new InputError(lines.join('\n'));
}
