import { PatternError, SendCheckError } from './errors.js';
import { MASK_PATTERN, markerFor } from './markers.js';
import type { MaskCounts, Redacted, Redactor, RedactorOptions } from './types.js';

type Rule = readonly [kind: string, pattern: RegExp];
const RULES: Rule[] = [
  ['github-token', /gh[pousr]_[A-Za-z0-9]{36,255}/g],
  ['anthropic-key', /sk-ant-[\w-]{20,255}/g],
  ['aws-access-key', /AKIA[A-Z0-9]{16}/g],
  ['email', /\b[\w.+-]{1,64}@[a-z0-9-]{1,63}\.[a-z.]{1,63}[a-z]/g],
  ['user', /(?<=\/(?:home|Users)\/)[\w.-]{1,64}/g],
];

/** Every kind that the built-in rules count. */
export const RULE_KINDS: readonly string[] = RULES.map(([kind]) => kind);

function boundary(text: string, at: number): number {
  const open = text.lastIndexOf('[', at - 1);
  const marker = open < 0 ? null : MASK_PATTERN.exec(text.slice(open, open + 52));
  if (marker?.index === 0 && open + marker[0].length > at) return open;
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

function build(rules: Rule[]): Redactor {
  const redact = (text: string, tally: MaskCounts = {}): Redacted =>
    rules.reduce(
      (result, [kind, pattern]) =>
        result.replace(pattern, () => {
          tally[kind] = (tally[kind] ?? 0) + 1;
          return markerFor(kind);
        }),
      text.toWellFormed(),
    ) as Redacted;
  return {
    redact,
    check(text) {
      const tally = {};
      if (redact(text, tally) !== text) throw new SendCheckError(Object.keys(tally)[0] ?? 'lone-surrogate');
      return text as Redacted;
    },
    cut(text, { head, tail }) {
      if (text.length <= head + tail) return { head: text, tail: '' as Redacted, omitted: 0 };
      const [from, to] = [boundary(text, head), boundary(text, text.length - tail)];
      return { head: redact(text.slice(0, from)), tail: redact(text.slice(to)), omitted: to - from };
    },
    part(text, start, length) {
      const end = boundary(text, Math.min(text.length, start + Math.max(length, 52)));
      return { text: redact(text.slice(start, end)), end };
    },
    assemble(input, tally) {
      const pieces = input.map((piece) => (piece.frame ? piece.text : redact(piece.text, tally)));
      return { text: pieces.join('') as Redacted, pieces };
    },
  };
}

/** Makes a redactor with the built-in rules and the user's own. */
export function createRedactor(options: RedactorOptions = {}): Redactor {
  const own = (options.patterns ?? []).map(({ name, regex }): Rule => {
    try {
      return [name, new RegExp(regex, 'g')];
    } catch {
      throw new PatternError(`The redaction pattern "${name}" is not a valid regular expression; correct it.`);
    }
  });
  return build([...RULES, ...own]);
}

/** Masks text with the built-in rules. */
export const redact: (text: string) => Redacted = createRedactor().redact;

/** The one exception: a redactor that masks nothing, for text that the user has asked to send as written. */
export const sendAsWritten: Redactor = build([]);
