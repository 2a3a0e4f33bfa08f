import { passphraseEnd } from './passphrase.js';
import { before, endOf, holdsAt, matchAt, type Rule, startOf, TAG } from './rule.js';
import {
  AFTER_TELLING_NAME,
  IDENTIFIER,
  isSecretValue,
  NAME_ANCHORS,
  type Syntax,
  strengthOf,
} from './secret-value.js';
import { isStandIn } from './stand-ins.js';
import { readValue, type Value } from './value.js';

const NAME_CHARACTERS = /(?<=([\w-]{0,64}))/y;
const NAME_REST = /[\w-]{0,48}/y;
const SPACE = String.raw`[ \t]{0,40}`;
const QUOTE = String.raw`(?:\\{0,7}["'\x60]\]?|\*\*)?`;
const NEW_LINE = String.raw`\r?\n[ \t\d→+-]{1,48}?(?<=[ \t])(?![ \t\d]{1,9}[→\t]|[ \t])`;
const TERRAFORM_DEFAULT = String.raw`" \{(?:\r?\n[ \t\d→+]{1,20}(?:type|description|sensitive|nullable) {1,12}=[^\n]{1,160}){0,4}(?:\r?\n[ \t\d→+]{1,20}| )default {1,12}= (?=")`;

/** The ways to give a name its value. `loose` ones are as common in prose and lists as in settings. */
const SEPARATOR = new RegExp(
  [
    String.raw`(?<listed>${QUOTE}[,:]?[\s\d→+]{1,60}${QUOTE}[Vv]alue${QUOTE}${SPACE}[:=]${SPACE}|</key>\s{0,40}<string>|${TERRAFORM_DEFAULT})`,
    String.raw`(?<fallback>(?<=[A-Z])${QUOTE}\)? (?:\|\||\?\?|or) (?=["']))`,
    String.raw`(?<below>:\r?\n {1,40}(?=[^\s:"']{6,200}(?:\r?\n|$)))`,
    `(?<block>: [|>][+-]?${NEW_LINE})`,
    String.raw`(?<typed>(?:\??: ?[&\w[\]<>|. ]{2,30}?| string) = (?=["']))`,
    String.raw`(?<assigned>${QUOTE}${SPACE}(?::=|=>|\?=|:-(?=\w)|(?<!pass):\*\*|:(?![:*]{2}|:)|=(?![=~]))${SPACE}(?:\r?\n[ \t]{1,40}(?=["'][^\n"']{1,200}["'](?! ?:)))?)`,
    '(?<element>>)',
    String.raw`(?<loose>\\{0,7}["'], ?(?=\\{0,7}["'])|\((?=["'])| is:? |[ \t]{1,8})`,
  ].join('|'),
  'y',
);

/** Commands that set a variable with no sign between its name and its value. */
const SETTER = /(?:\bENV|#define|\bsetx|\bsetenv|\bset -[gxU]{1,3}) $/;
const LINE_END = new RegExp(String.raw`^[ \t]{0,8}(?:[\r\n#"'\x60]|$|${TAG})`);
const SMALL_WORD =
  /^(?:an?|and|are|as|argument|be|can|flags?|for|from|if|in|instead|is|not|of|on|options?|or|that|the|to|was|when|will|with)\b/;

/** `--token to sign in` and `--token TOKEN` are help text. */
function isHelpText({ sample, quoted }: Value, rest: string): boolean {
  if (quoted || !IDENTIFIER.test(sample)) return false;
  return /^[A-Z_]+$/.test(sample) || SMALL_WORD.test(sample) || SMALL_WORD.test(rest.slice(1));
}

/** Gives `undefined` where the separator turns out to assign nothing. */
function syntaxOf(
  lead: string,
  name: string,
  separator: RegExpExecArray,
  value: Value,
  rest: string,
): Syntax | undefined {
  const { loose, element, listed, block, below } = separator.groups ?? {};
  const isFlag = /^--?(?!no-)[a-z]/i.test(name) && !value.sample.startsWith('-');
  if (/(?:etc\/|[Uu]nexpected )$/.test(lead.slice(-11))) return undefined;
  if (below) return 'prose';
  if (element) return lead.endsWith('<') && !/^[@/]/.test(value.sample) ? 'setting' : undefined;
  if (listed ?? block) return 'setting';
  if (loose) {
    const isSql = name === 'PASSWORD' && loose === ' ' && value.quoted;
    const isNetrc = name === 'password' && /\bmachine \S+\s+login \S+\s+$|(?:^|\n)\s*login \S+\s*\n\s*$/.test(lead);
    const isSet =
      name === 'requirepass' ? LINE_END.test(rest) : SETTER.test(lead) && (value.quoted || !lead.endsWith('#define '));
    return isSql || isNetrc || isSet || (isFlag && !isHelpText(value, rest)) ? 'setting' : 'prose';
  }
  // A variable in the shell, or a field of a query or a connection string.
  if (
    separator[0] === '=' &&
    (isFlag || !/[a-z]/.test(name) || /(?:[;?&]| -D[\w.]{1,80})$/.test(lead) || /^[ ;&]\w+=/.test(rest))
  ) {
    return 'setting';
  }
  return separator[0] !== ':' && !lead.endsWith(', ') && LINE_END.test(rest) ? 'entry' : 'code';
}

/** A value given to a secret-sounding name: in code, shell, `.env`, YAML, JSON, XML, a query, a header or a flag. */
export const ASSIGNMENT_RULE: Rule = {
  kinds: ['password', 'secret'],
  anchors: NAME_ANCHORS,
  anyCase: true,
  read(text, at, report) {
    const nameEnd = endOf(NAME_REST, text, at);
    const separator = holdsAt(AFTER_TELLING_NAME, text, nameEnd) && matchAt(SEPARATOR, text, nameEnd);
    if (!separator) return at;
    const nameStart = startOf(NAME_CHARACTERS, text, at);
    const name = text.slice(nameStart, nameEnd);
    const strength = strengthOf(name);
    if (!strength) return nameEnd;
    const value = readValue(text, nameEnd + separator[0].length);
    const lead = before(text, nameStart, 120);
    const phraseEnd = strength === 'password' && passphraseEnd(text, { lead, name, sign: separator[0], value });
    if (phraseEnd) {
      report('password', value.start, phraseEnd);
      return phraseEnd;
    }
    if (value.sample.length < 3 || isStandIn(value.sample)) return nameEnd;
    const sampleEnd = value.start + value.sample.length;
    const syntax = syntaxOf(lead, name, separator, value, text.slice(sampleEnd, sampleEnd + 80));
    if (!syntax || !isSecretValue({ name, strength, syntax, value })) return nameEnd;
    const end = value.end();
    report(strength === 'password' ? 'password' : 'secret', value.start, end);
    return end;
  },
};
