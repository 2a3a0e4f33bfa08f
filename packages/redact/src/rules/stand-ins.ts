const [OTHER, LOWER, UPPER, DIGIT] = [0, 1, 2, 3];
const WORD_OR_SEPARATOR = /(?=.{0,3}[aeiouy]|[AEIOU])[A-Z]?[a-z]{2,}|[\W_]/g;

function classOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

/** Whether case, or letters and digits, alternate as they do in generated text and not in words or identifiers. */
export function looksRandom(value: string): boolean {
  let digitChanges = 0;
  let caseChanges = 0;
  let previous = OTHER;
  for (let index = 0; index < value.length; index++) {
    const current = classOf(value.charCodeAt(index));
    if (current !== previous && current !== OTHER && previous !== OTHER) {
      if (current === DIGIT || previous === DIGIT) digitChanges++;
      else caseChanges++;
    }
    previous = current;
  }
  if (digitChanges >= 4) return true;
  if (digitChanges + caseChanges < 4) return false;
  const sample = value.slice(0, 200);
  return sample.replace(WORD_OR_SEPARATOR, '').length > sample.length * 0.4;
}

/** Variables, templates and format strings. Closing brackets are optional, since a bare value loses them. */
const REFERENCE = new RegExp(
  [
    String.raw`\$\{|\$\(|\{\{|#\{|<%`,
    String.raw`^\\*\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d)(?:$|[/:$@\s[(]|->|\.[a-z])|^\$env:`,
    String.raw`^%[A-Za-z_]\w*%$|^(?:%(?:\(\w+\))?[svqd]\W?)+$|^\{[A-Za-z_.[\]'"]*\d?\}?$|^<[\w .:/-]*>?$|^\[[A-Za-z _-]*\]?$`,
    String.raw`^(?:op|vault|https?|file)://|^arn:|^env[:(]|^![A-Z][a-z]+$|^[:@*&][a-z_]+$|^\+[\w.]+\+$`,
  ].join('|'),
);

const PLACEHOLDER = new RegExp(
  [
    String.raw`^[\W_]*$|^x+$|(?:^|[-_])(?:x{3,}|\*{3,}|\.{3}|…)$|^[\w-]{0,14}(?:\.{3}|…)$`,
    '^[<[_]*(?:redacted|masked|hidden|filtered|placeholder)[\\]>_]*$|^your[-_ ][a-z_ -]+$|^[a-z_ -]+[-_ ]here$',
    // The version of a dependency such as `jsonwebtoken`.
    String.raw`^[~^<>=v ]{0,3}\d{1,3}\.\d{1,3}\.[\dx]{1,3}(?:$|[-+ (])|^(?:workspace|catalog|npm):`,
    '^(?:null|nil|none|undefined|true|false|yes|no|on|off|n/a|todo|tbd|unset|empty|required|optional)$',
  ].join('|'),
  'i',
);

const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\]+[\w.@ /\\-]*$/;

/** Whether a value only stands for a secret: a reference to it, a placeholder, or the file that holds it. */
export function isStandIn(value: string): boolean {
  if (REFERENCE.test(value) || PLACEHOLDER.test(value)) return true;
  return PATH.test(value) && (value[0] !== '/' || /^\/[a-z]{3,}\/|^\/Users\//.test(value) || !looksRandom(value));
}
