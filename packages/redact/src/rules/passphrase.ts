import { GUTTER, holdsAt, matchAt, TAG } from './rule.js';
import { KEYWORD } from './secret-value.js';
import { isStandIn, looksRandom } from './stand-ins.js';
import type { Value } from './value.js';

/** A password's name, with the text before it, the sign after it and the first word of its value. */
interface Phrase {
  readonly lead: string;
  readonly name: string;
  readonly sign: string;
  readonly value: Value;
}

const LETTER = String.raw`[^\s"'\x60<>\\;,|=(){}[\]]`;
const GROUP = String.raw`[([{]\w{0,8}[)\]}]`;
const WORD = `(?![-#$&+*?:/~.])(?!${GROUP})(?:${LETTER}|'(?=[a-z])|${GROUP}){1,40}`;
const WORDS = new RegExp(`${WORD}(?:(?:,? {1,2}| [&-] )${WORD}){1,15}`, 'y');
const LINE_END = new RegExp(String.raw`[ \t]{0,8}(?:[\r\n]|$|(?<=[ \t])#|["'\x60](?![\w$])|${TAG})`, 'y');
const STARTS_LINE = new RegExp(String.raw`(?:^|[\n"'\x60>])${GUTTER}[\s#*+-]{0,40}(?:export |set |ENV )?[\w.*]{0,80}$`);
/** The neighbours of a field in a connection string. */
const AFTER_FIELD = /\w=[^;\n]{0,80}; ?$/;
const NEXT_FIELD = /;[A-Za-z][\w ]{1,30}=/y;
const AFTER_LABEL =
  /(?:^|[\n\t→"'>])[\s*-]{0,8}(?:my |the )?(?:admin|root|db|database|wi-?fi|smtp|login|app|ssh|key|my) $/i;

/** What follows `NAME=value` in a shell. Any other word may be more of the password. */
const COMMAND =
  /^(?:psql|pg_\w+|(?:create|drop)(?:db|user)|mysql\w*|mariadb|mongo\w*|redis-cli|sqlcmd|ssh\w*|scp|rsync|restic|borg|docker\S*|podman|kubectl|helm|terraform|ansible\S*|aws|az|gcloud|np[mx]|pnpm|yarn|bunx?|deno|node|tsx|python[\d.]*|pytest|uv|poetry|flask|alembic|ruby|bundle|rails|rake|php|java|mvn|gradle|go|cargo|dotnet|mix|make|just|mise|git|curl|sudo|env|exec|(?:ba|z)?sh|\S+\.(?:sh|py|js)|\S*\/\S+)$/;
/** Words of documentation, of a form's messages and of errors. */
const DESCRIPTION =
  /^(?:The|An?|Your|Enter)\b|^(?:is|not?|see|same|from|set|use|leave|will|can)\b|\b(?:pass(?:word|phrase|e)s?|users?|required|optional|must|should|used|default|string|characters?|account|database|auth\w*|invalid|incorrect|missing|empty|failed|error|unexpected|match|field|variable|hash(?:ed)?|(?:for|of|to|in) the)\b|[.:?]$/i;
const EXPRESSION = /^\S+ (?:if|or|as|unless|instanceof|satisfies)\b|^[A-Za-z]\w*[._]\w+ and /;
const JOINING_WORD =
  /,| (?:-|an?|and|as|at|but|by|for|from|i[fnst]|o[nfr]|so|th(?:e|at|en)|to|was|when|which|with)(?: |$)/;

/** In a sentence, a passphrase ends where the sentence goes on. One plain word more may as well be the sentence's. */
function inSentence(words: string): number {
  const phrase = words.slice(0, JOINING_WORD.exec(words)?.index).replace(/\.(?: .*)?$/, '');
  const [first = '', ...rest] = phrase.split(' ');
  const isLikely = rest.length > 1 || /\d/.test(rest[0] ?? '');
  return isLikely && !DESCRIPTION.test(phrase) && !/(?:ed|ly|ing)$|^(?:too|now|still|an?)$/.test(first)
    ? phrase.length
    : 0;
}

/** How much of `words` is the password, where `end` is their end in the text. */
function lengthOf(words: string, text: string, end: number, { lead, sign }: Phrase): number {
  const [first = '', second = ''] = words.split(/ +/);
  if (sign === '>')
    return lead.endsWith('<') && text.startsWith('</', end) && !DESCRIPTION.test(words) ? words.length : 0;
  const endsLine = holdsAt(LINE_END, text, end);
  const isField = holdsAt(NEXT_FIELD, text, end) || (AFTER_FIELD.test(lead) && (endsLine || text[end] === ';'));
  if (sign === '=' && isField) return words.length;
  const fillsLine = endsLine && (STARTS_LINE.test(lead) || AFTER_LABEL.test(lead));
  // A generated password is seldom one word of several.
  const isGenerated = first.length >= 16 || (first.length >= 12 && looksRandom(first));
  if (isGenerated && (!fillsLine || / [a-z]+$/.test(words))) return 0;
  if (/^[\w.]+[([{]/.test(first)) return 0;
  if (sign === '=' && (COMMAND.test(second) || /^ (?:-|\\)|^=/.test(text.slice(end, end + 2)))) return 0;
  if (sign !== '=' && (KEYWORD.test(first) || EXPRESSION.test(words))) return 0;
  if (/^ is:? $/.test(sign)) return inSentence(words);
  if (!/^\**\s*[:=]\**[ \t]*$/.test(sign)) return 0;
  if (fillsLine) {
    const isTuple = sign.includes('=') && words.includes(',');
    if (sign === '=' || /^my /i.test(words) || !(DESCRIPTION.test(words) || isTuple)) return words.length;
  }
  const isInCommand = / --?\w[^\n]*$/.test(lead);
  return !isInCommand && (sign === '=' || /\d/.test(first) || /\b(?:my|the) $/i.test(lead)) ? inSentence(words) : 0;
}

/** Where an unquoted password with spaces ends, or 0 if the value is one word, a command, code or a description. */
export function passphraseEnd(text: string, phrase: Phrase): number {
  const { name, value } = phrase;
  if (value.quoted || (/^(?:pass|pwd)$|^-/i.test(name) && !/; ?$/.test(phrase.lead))) return 0;
  const words = matchAt(WORDS, text, value.start)?.[0];
  if (!words || isStandIn(words) || (value.sample.length > 3 && isStandIn(value.sample))) return 0;
  const length = lengthOf(words, text, value.start + words.length, phrase);
  return length > 0 ? value.start + length : 0;
}
