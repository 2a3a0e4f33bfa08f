import { looksRandom } from './looks-random.js';
import { before, endOf, matchAt, type Rule, startOf, TAG } from './rule.js';
import { NAME_ANCHORS, type Strength, strengthOf } from './secret-name.js';
import { isStandIn } from './stand-ins.js';
import { readValue, type Value } from './value.js';

const NAME_CHARACTER = /[\w-]/;
const NAME_REST = /[\w-]{0,48}/y;
const SPACE = String.raw`[ \t]{0,40}`;
const QUOTE = String.raw`(?:\\{0,7}["'\x60]\]?|\*\*)?`;
const NEW_LINE = String.raw`\r?\n[ \t\d→+-]{1,48}?(?<=[ \t])(?![ \t\d]{1,9}[→\t]|[ \t])`;

/** The ways to give a name its value. `loose` ones are as common in prose and lists as in settings. */
const SEPARATOR = new RegExp(
  [
    String.raw`(?<listed>${QUOTE},?[\s\d→+]{1,60}${QUOTE}[Vv]alue${QUOTE}${SPACE}[:=]${SPACE})`,
    `(?<block>: [|>][+-]?${NEW_LINE})`,
    String.raw`(?<typed>(?:\??: ?[&\w[\]<>|. ]{2,30}?| string) = (?=["']))`,
    String.raw`(?<assigned>${QUOTE}${SPACE}(?::=|=>|\?=|:-(?=\w)|:\*\*|:(?!:)|=(?![=~]))${SPACE}(?:\r?\n[ \t]{1,40}(?=["'][^\n"']{1,200}["'](?! ?:)))?)`,
    '(?<element>>)',
    String.raw`(?<loose>\\{0,7}["'], ?(?=\\{0,7}["'])|\((?=["'])| is:? |[ \t]{1,8})`,
  ].join('|'),
  'y',
);

const CODE =
  /^[!&*(]{0,2}[A-Za-z_$@][A-Za-z_$]*(?:\d{1,3}[A-Za-z_]*)?(?:(?:\??\.|->|::)[A-Za-z_$]\w*)*[([<]|^(?!\[REDACTED)[[{(]/;
const MEMBER = /^[!&*]?[A-Za-z_$]\w{0,30}(?:(?:[?!]?\.|->|::)[A-Za-z_$]\w{0,40})+[!?]?$/;
const IDENTIFIER = /^[!&*]?[A-Za-z_-]+[!?]?$/;
const KEYWORD =
  /^(?:str|string|text|number|int|integer|u?int\d+|[ui]\d\d|bool|boolean|bytes?|any|unknown|never|void|object|symbol|varchar|char|buffer|uint8array|base64|sha\d+|utf-?8|oauth2?|await|new|function|async|typeof|lambda|value|input|args?|data|self|this|write|read|inherit|include|same-origin|bearer|basic)(?:[|[?].*)?$/i;
const NAMES_A_SECRET = /pass|pwd|secret|token|key|cred/i;
const ENVIRONMENT_NAME = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
const IDENTIFIES = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{40}|[\da-f]{64}|sha\d+[-:].*)$/i;
const GENERATED = /^[\w+/=.~%-]{20,}$/;
const LINE_END = new RegExp(String.raw`[ \t]{0,8}(?:[\r\n#"'\x60]|$|${TAG})`, 'y');

interface Assignment {
  readonly name: string;
  readonly strength: Strength;
  readonly value: Value;
  /** A setting takes its value literally, where code would read a bare word as a variable. */
  readonly isSetting: boolean;
  readonly endsLine: boolean;
}

function isGenerated({ name, value: { sample } }: Assignment): boolean {
  if (!GENERATED.test(sample) || !looksRandom(sample) || /\.[a-z]{2,4}$/.test(sample)) return false;
  if (/^[A-Z\d_]+_KEY$|signature$/i.test(name)) return true;
  // Names such as `key` mostly hold ids, which are made of words as well as random parts.
  return !IDENTIFIES.test(sample) && !/^[a-z]{3,}[-_/]|[-_/][a-z]{4,}[-_/]/.test(sample);
}

function isQuotedSecret({ strength, value: { sample } }: Assignment): boolean {
  // A closing quote was taken for an opening one, as in `print("Password: " + name + "!")`.
  if (/^[,;)+.]*\s|^[,)]+$/.test(sample) || ENVIRONMENT_NAME.test(sample)) return false;
  if (/\s/.test(sample))
    return !NAMES_A_SECRET.test(sample) && (strength === 'password' || !/^[A-Z]|^\w+ \w+$/.test(sample));
  return !/^(?:password|token|secret|api[-_]?key)$/i.test(sample) && !/^[a-z]+:[a-z]+$/.test(sample);
}

function isBareSecret({ strength, value: { sample }, isSetting, endsLine }: Assignment): boolean {
  if (CODE.test(sample) && !(isSetting && /[#!@%^]|\d\d/.test(sample))) return false;
  if (looksRandom(sample)) return true;
  if (MEMBER.test(sample)) return isSetting && /^[^.]*\.[^.]*\d$/.test(sample);
  if (ENVIRONMENT_NAME.test(sample)) return false;
  if (!IDENTIFIER.test(sample))
    return isSetting || !/^(?:[a-z]+[A-Z_]?)?(?:[Pp]assword|[Tt]oken|[Kk]ey)\d$/.test(sample);
  if (isSetting) return true;
  // In YAML a word is a value, and in code it is a variable or a type. Those mostly say what they hold.
  if (!endsLine || /^[&*!]/.test(sample) || /^[A-Z][a-z]+(?:Str|String|Type|Value|Field|Ref)$/.test(sample))
    return false;
  if (NAMES_A_SECRET.test(sample))
    return sample.length >= 8 && /^[a-z-]+$/.test(sample) && !/^(?:pass|cred)/.test(sample);
  return strength === 'password' ? sample.length >= 5 : sample.length >= 12 && !/[A-Z_]/.test(sample);
}

function isSecret(assignment: Assignment): boolean {
  const { name, strength, value, isSetting } = assignment;
  const { sample } = value;
  if (strength === 'hint') return isGenerated(assignment);
  if (sample.length < (strength === 'password' ? 3 : 6) || KEYWORD.test(sample)) return false;
  // Test reports say `PASS: name` and `pass=120`.
  if (/^pass$/i.test(name) && (/^\d+$/.test(sample) || (name === 'PASS' && !isSetting))) return false;
  return value.quoted ? isQuotedSecret(assignment) : isBareSecret(assignment);
}

/** After a mere space or comma, only a value that no sentence would hold is a secret. */
function isLooseSecret(assignment: Assignment, lead: string, separator: string): boolean {
  const { name, strength, value } = assignment;
  if (strength === 'hint') return /^[A-Z\d_]+_KEY$/.test(name) && isGenerated(assignment);
  if (strength === 'secret') return isGenerated(assignment) || (separator.includes('is') && looksRandom(value.sample));
  if (/^pass$/i.test(name)) return false;
  const isSql = name === 'PASSWORD' && separator === ' ' && value.quoted;
  const isNetrc = /\blogin \S+\s+$/.test(lead);
  const isMixed = /^(?=.*\d)(?=.*[A-Za-z])[^\s/()]{6,}$/.test(value.sample) && !/^\d+-[a-z]+$/.test(value.sample);
  return (isSql || isNetrc || isMixed) && isSecret({ ...assignment, isSetting: isNetrc });
}

/** A value given to a secret-sounding name: in code, shell, `.env`, YAML, JSON, XML, a query, a header or a flag. */
export const ASSIGNMENT_RULE: Rule = {
  kinds: ['password', 'secret'],
  anchors: NAME_ANCHORS,
  read(text, at, report) {
    const nameEnd = endOf(NAME_REST, text, at);
    const separator = matchAt(SEPARATOR, text, nameEnd);
    if (!separator) return at;
    const value = readValue(text, nameEnd + separator[0].length);
    if (value.sample.length < 3) return nameEnd;
    const nameStart = startOf(NAME_CHARACTER, text, at, 64);
    const name = text.slice(nameStart, nameEnd);
    const strength = strengthOf(name);
    if (!strength || isStandIn(value.sample)) return nameEnd;

    const { loose, element, listed, block } = separator.groups ?? {};
    const lead = before(text, nameStart, 60);
    const sampleEnd = value.start + value.sample.length;
    const isFlag = /^--?[a-z]/i.test(name) && !name.startsWith('--no-') && !value.sample.startsWith('-');
    // `--token to authenticate` is help text. On a command line, the value is followed by no further word.
    const isArgument = isFlag && loose !== undefined && !/^[A-Z_]+$/.test(value.sample) && !isProse(text, value);
    const isTight = separator[0] === '=' && (isFlag || !/[a-z]/.test(name) || /[;?&]$/.test(lead));
    if (element && !lead.endsWith('<')) return nameEnd;
    const isSetting = isArgument || isTight || (element ?? listed ?? block) !== undefined;
    const assignment = { name, strength, value, isSetting, endsLine: matchAt(LINE_END, text, sampleEnd) !== null };
    if (!(loose && !isArgument ? isLooseSecret(assignment, lead, loose) : isSecret(assignment))) return nameEnd;
    const end = value.end();
    report(strength === 'password' ? 'password' : 'secret', value.start, end);
    return end;
  },
};

function isProse(text: string, { sample, quoted, start }: Value): boolean {
  if (quoted || !IDENTIFIER.test(sample)) return false;
  return (
    /^(?:flags?|options?|and|the|for|with|instead|argument)$/.test(sample) ||
    /^ [a-z]+ [a-z]+\b/.test(text.slice(start + sample.length, start + sample.length + 40))
  );
}
