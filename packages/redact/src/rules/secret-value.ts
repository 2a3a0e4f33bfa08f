import { looksRandom } from './stand-ins.js';
import type { Value } from './value.js';

/**
 * How much a name says about its value. A `password` may be any word. A `secret` is expected to be generated.
 * A `hint`, such as `key` or `token_a`, counts only with a long random value.
 */
export type Strength = 'password' | 'secret' | 'hint';

/** Every name that `strengthOf` knows holds one of these. */
export const NAME_ANCHORS =
  'pass pwd _pw psk secret token key auth credential salt _pat sig= signature= sessionid= sessid='.split(' ');

const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z]+/g;
const VARIANT = /(?: (?:value|base|data|string|str|plain|raw|b|prod|production|staging|dev|test|live|old|new)){1,2}$/;
const PASSWORD =
  /(?:pass ?(?:word|wd|phrase|code)|(?:^| )(?:pwd|psk)|[a-z] (?:pass|pw)|(?:ssh|pg|db|store|key|require)pass|^pass)$/;
const NOT_A_PASSWORD = /(?:first|second|last|next|one|two|single|multi|render|should|must|all|did|by|to) pass$/;
const KEY_USES = 'api|access|secret|private|priv|signing|encryption|master|auth|app|account|client|license|licence';
const SECRET = new RegExp(`(?:secret|token|credentials?|(?:${KEY_USES}|subscription|shared|session|hmac) ?key)$`);
/** Tokens of parsers, language models and paged lists, and keys that are public or only index something. */
const HARMLESS =
  /(?:^| )(?:(?:page|next|continuation|cancellation|sync|[be]os|pad|unk|sep|cls|mask|stop|first|last|per|max|public key) token|(?:public|pub|publishable|cache|primary|foreign|sort|partition|idempotency|object|row|dedupe?|storage|host) key|(?:existing|image pull) secret)$/;
const HINT =
  /(?:^| )(?:password|passwd|secrets?|token|apikey|key|auth|sig|signature|salt|pat|j?sessionid|phpsessid)(?: |$)/;
const DESCRIBES = / (?:ids?|hash|sha|digest|name|type|path|file|dir|url|uri|arn|ref|prefix|fingerprint|version|uuid)$/;

const inAnyCase = (pattern: string): string =>
  pattern.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const TELLING_WORD = inAnyCase(
  'pass(?:word|wd|phrase|code)?|pwd?|psk|secrets?|token|key|auth|credentials?|salt|pat|sig(?:nature)?|sess(?:ion)?id',
);

/**
 * Matches at the end of every name that `strengthOf` knows, and is much quicker. Most names with an anchor only begin
 * like a telling word, as `file_path` and `author` do.
 */
export const AFTER_TELLING_NAME = new RegExp(String.raw`(?<=(?:${TELLING_WORD})(?![a-z])[\w-]{0,110}?)`, 'y');

/** Judges a name such as `DB_PASSWORD`, `clientSecret` or `x-api-key` by its last words. */
export function strengthOf(name: string): Strength | undefined {
  const words = name.replace(WORD_BREAK, ' ').replaceAll('  ', ' ').trim().toLowerCase().replace(VARIANT, '');
  if (HARMLESS.test(words)) return undefined;
  if (PASSWORD.test(words)) return NOT_A_PASSWORD.test(words) ? undefined : 'password';
  if (SECRET.test(words)) return 'secret';
  return HINT.test(words) && !DESCRIBES.test(words) ? 'hint' : undefined;
}

/**
 * How a value is given. A `setting` takes it literally, as a flag or `.env` does. In an `entry` of YAML or INI, which
 * fills its line, a word is probably literal. In `code` it is a variable. In `prose` only a space or comma precedes it.
 */
export type Syntax = 'setting' | 'entry' | 'code' | 'prose';

interface Assignment {
  readonly name: string;
  readonly strength: Strength;
  readonly syntax: Syntax;
  readonly value: Value;
}

/** A plain word, or a variable without digits. */
export const IDENTIFIER = /^[!&*]?[A-Za-z_-]+[!?]?$/;

const CALL_OR_INDEX =
  /^[!&*(]{0,2}[A-Za-z_$@][A-Za-z_$]*(?:\d[\d$]{0,3}[A-Za-z_]*)?(?:(?:\??\.|->|::)[A-Za-z_$]\w*)*(?:\?\.)?[([<]/;
const LITERAL = /^(?!\[REDACTED)[[{(]|^\/\^|^:\w+:/;
const MEMBER = /^[!&*]?[A-Za-z_$]\w{0,30}(?:(?:[?!]?\.|->|::)[A-Za-z_$]\w{0,40})+[!?]?$/;
export const KEYWORD =
  /^(?:str|string|text|number|int|integer|u?int\d+|[ui]\d\d|bool|boolean|bytes?|any|unknown|never|void|object|symbol|varchar|char|buffer|uint8array|base64|sha\d+|utf-?8|oauth2?|await|new|function|async|typeof|lambda|value|input|args?|data|self|this|write|read|inherit|include|same-origin|bearer|basic)(?:[|[?].*)?$/i;
const TYPE_NAME = /^[A-Z]\w+(?:Str|String|Type|Value|Field|Ref|Input|Hash)$/;
const NAMES_A_SECRET = /pass|pwd|secret|token|key|cred/i;
const CONSTANT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** Quoted values that name a field, a scope or a colour. */
const LABEL = /^(?:pass|password|secret|api[-_]?key|(?:[a-z]+[-_])?token|[a-z]+:[a-z]+|#[\da-f]{6})$/i;
/** A provider generates its keys, so one spelt like `test-key` or `your_api_token` is made up. */
const MADE_UP =
  /^(?!.*secret)(?:[a-z]{2,4}[-_])?(?:test|development|dummy|fake|mock|example|sample|your)(?:[-_][a-z]{2,12})?[-_](?:key|token)$|^(?:dis|en)abled$/;
const UUID_OR_DIGEST = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{40}|[\da-f]{64}|sha\d+[-:].*)$/i;

function isGenerated({ name, strength, value: { sample } }: Assignment): boolean {
  if (!/^[\w+/=.~%-]{20,}$/.test(sample) || !looksRandom(sample) || /\.[a-z]{2,4}$/.test(sample)) return false;
  if (/^[A-Z\d_]+_KEY$|signature$/i.test(name) || (strength === 'secret' && /[_-]/.test(name))) return true;
  // A name such as `key` mostly holds an id, which is a digest or is made of words as well as random parts.
  return !UUID_OR_DIGEST.test(sample) && !/^[a-z]{3,}[-_/]|[-_/][a-z]{4,}[-_/]/.test(sample);
}

function isQuotedSecret({ strength, value: { sample } }: Assignment): boolean {
  // A closing quote was taken for an opening one, as in `print("Password: " + name + "!")`.
  if (/^[,;)+.]*\s|^[,)]+$/.test(sample)) return false;
  if (!/\s/.test(sample)) return !LABEL.test(sample);
  // Several words are a passphrase, or a message for a form.
  if (/password|token/i.test(sample)) return false;
  return strength === 'password' || !/^[A-Z]|^\w+ \w+$/.test(sample);
}

function isWordSecret({ strength, syntax, value: { sample } }: Assignment): boolean {
  if (syntax === 'setting') return true;
  if (syntax !== 'entry' || /^[&*!]/.test(sample) || TYPE_NAME.test(sample)) return false;
  // Variables and types mostly say what they hold.
  if (NAMES_A_SECRET.test(sample)) {
    return /^(?!pass|cred)[a-z-]{8,}$/.test(sample) || (strength === 'password' && /^[A-Z][A-Za-z]{11,}$/.test(sample));
  }
  return strength === 'password' ? sample.length >= 5 : /^[a-z-]{12,}$/.test(sample);
}

function isBareSecret(assignment: Assignment): boolean {
  const { sample } = assignment.value;
  const isSetting = assignment.syntax === 'setting';
  const isCode = CALL_OR_INDEX.test(sample) || LITERAL.test(sample);
  if (isCode && !(isSetting && /[#!@%^]|\d\d/.test(sample))) return false;
  if (MEMBER.test(sample)) return (isSetting || looksRandom(sample)) && !NAMES_A_SECRET.test(sample);
  if (looksRandom(sample)) return true;
  if (IDENTIFIER.test(sample)) return isWordSecret(assignment);
  if (isSetting) return true;
  if (CONSTANT.test(sample) || (assignment.strength === 'secret' && /[?*<]/.test(sample))) return false;
  return assignment.syntax === 'entry' || !/^(?:[a-z]+_?)?(?:[Pp]assword|[Tt]oken|[Kk]ey)\d$/.test(sample);
}

/** `pass` also reports a test, and `pwd` is also the working directory. */
function hasOtherMeaning({ name, syntax, value: { sample, quoted } }: Assignment): boolean {
  if (/^pass$/i.test(name)) {
    return syntax === 'prose' || /^\d+$|^passed$/.test(sample) || (name === 'PASS' && syntax !== 'setting');
  }
  return /^pwd$/i.test(name) && syntax !== 'setting' && (sample.length < 6 || (!quoted && IDENTIFIER.test(sample)));
}

/** Whether the value of an assignment is a literal secret, rather than a type, a variable or a word of a sentence. */
export function isSecretValue(assignment: Assignment): boolean {
  const { name, strength, syntax, value } = assignment;
  const { sample } = value;
  if (strength === 'hint') return (syntax !== 'prose' || /^[A-Z\d_]+_KEY$/.test(name)) && isGenerated(assignment);
  // A short number beside `token` is a count.
  if (strength === 'secret' && (/^\d{1,9}$/.test(sample) || MADE_UP.test(sample))) return false;
  if (sample.length < (strength === 'password' ? 3 : 6) || KEYWORD.test(sample)) return false;
  if (hasOtherMeaning(assignment) || (CONSTANT.test(sample) && NAMES_A_SECRET.test(sample))) return false;
  if (syntax === 'prose') {
    if (strength === 'secret') return isGenerated(assignment);
    if (!/^(?!\d+-[a-z]+$)(?=.*\d)(?=.*[A-Za-z])[^\s/()=]{6,}$/.test(sample)) return false;
  }
  return value.quoted ? isQuotedSecret(assignment) : isBareSecret(assignment);
}
