import { looksRandom } from './looks-random.js';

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
