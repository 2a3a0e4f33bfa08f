import { before, endOf, matchAt, type Report, type Rule, type Sign, TAG } from './rule.js';

const KIND = 'private-key';
/** Room for a line's prefix, or for the headers of an encrypted key. */
const LONGEST_GAP = 160;
const BASE64 = /[A-Za-z\d+/]/;
const BASE64_RUN = /[A-Za-z\d+/]*={0,2}/y;
const BARRIER = new RegExp(`-----|${TAG}`, 'y');
const LINE_END = new RegExp(String.raw`[ \t]{0,8}(?:[\r\n"'…]|\.\.\.|$|${TAG})`, 'y');
const LINE_PREFIX = /^[\d+/]{1,9}$/;
const NOT_A_WORD = /[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]|[A-Z]{2}[a-z]|=/;

type Range = [start: number, end: number];

/** What lies between the last piece of the key and the run being judged. */
interface Gap {
  words: Range[];
  lines: number;
}

function isKeyMaterial(text: string, [start, end]: Range, gap: Gap): boolean {
  const sample = text.slice(start, Math.min(end, start + 64));
  const capitals = sample.replace(/[^A-Z]/g, '').length / sample.length;
  const follows = gap.words.length === 0;
  if (sample.length >= 60 && (follows || capitals > 0.1)) return true;
  if (sample.length >= (follows ? 16 : 40) && capitals >= 0.2) return true;
  // A last line, or one that was cut short. `file:12:` may precede it, but no prose.
  const isAlone = gap.lines <= 1 && (follows || text[start - 1] === ':') && matchAt(LINE_END, text, end) !== null;
  return isAlone && sample.length >= 4 && NOT_A_WORD.test(sample);
}

/**
 * Masks the lines of base64 that lead away from `origin`, forwards or backwards, whatever stands before each line.
 * Prose between them is never taken. Returns where it stopped.
 */
function maskBody(text: string, origin: number, limit: number, report: Report): number {
  const forwards = limit >= origin;
  const ranges: Range[] = [];
  const take = ([start, end]: Range, joins: boolean): void => {
    const last = ranges.at(-1);
    if (last && joins) ranges[ranges.length - 1] = [Math.min(last[0], start), Math.max(last[1], end)];
    else ranges.push([start, end]);
  };
  let gap: Gap = { words: [], lines: 0 };
  let [at, edge] = [origin, origin];
  while ((forwards ? at < limit : at > limit) && Math.abs(at - edge) <= LONGEST_GAP) {
    const index = forwards ? at : at - 1;
    if (!BASE64.test(text.charAt(index))) {
      if (matchAt(BARRIER, text, index)) break;
      if (text[index] === '\n') gap.lines++;
      at += forwards ? 1 : -1;
      continue;
    }
    let start = index;
    while (!forwards && start > limit && BASE64.test(text.charAt(start - 1))) start--;
    const run: Range = [start, endOf(BASE64_RUN, text, start)];
    at = forwards ? run[1] : start;
    if (LINE_PREFIX.test(text.slice(...run))) continue;
    if (!isKeyMaterial(text, run, gap)) {
      gap.words.push(run);
      continue;
    }
    // One word among the lines of a key is a short line that happens to be pronounceable.
    const [word] = gap.words;
    const isShortLine = word !== undefined && gap.words.length === 1 && !forwards && ranges.length === 0;
    if (isShortLine) take(word, false);
    take(run, isShortLine || word === undefined);
    gap = { words: [], lines: 0 };
    edge = at;
  }
  const [word] = gap.words;
  if (forwards && word && gap.words.length === 1 && word[1] - word[0] > 3 && /^-*END/.test(text.slice(at, at + 10))) {
    take(word, true);
  }
  for (const range of ranges) report(KIND, ...range);
  return at;
}

const LABEL_END = /PRIVATE KEY(?: BLOCK)?(?: ?-{2,5}|(?=\r?\n))/y;
const FOOTER_START = /-* ?END ?[A-Z\d ]{0,20}$/;
const HEADER_START = /(?:BEGIN ?|^)[A-Z\d ]{0,20}$/;

const armoured: Rule = {
  kinds: [KIND],
  anchors: ['PRIVATE KEY'],
  unescapedOnly: true,
  read(text, at, report, floor) {
    const end = endOf(LABEL_END, text, at);
    if (end === at) return at;
    const lead = before(text, at, 40);
    const footer = FOOTER_START.exec(lead);
    if (!footer) return HEADER_START.test(lead) ? maskBody(text, end, text.length, report) : at;
    const origin = at - footer[0].length;
    if (origin > floor) maskBody(text, origin, floor, report);
    return end;
  },
};

/** How the base64 of a private key starts: PKCS #1, PKCS #8 (RSA, EC, Ed25519), SEC 1 and OpenSSH. */
const BODY_START =
  /MII[A-Za-z\d+/]{3}IBA(?:AK|DAN)|MIG[A-Za-z\d+/]AgEAMB|MC4CAQAwBQYDK2V|MH[cQ]CAQEEI|MIGkAgEBBD|b3BlbnNzaC1rZXktdjE/y;
const PUTTY_HEADER = /Private-Lines: \d{1,3}/y;

const headless: Rule = {
  kinds: [KIND],
  anchors: ['MII', 'MIG', 'MC4C', 'MHcC', 'MHQC', 'b3BlbnNz', 'Private-Lines'],
  unescapedOnly: true,
  read(text, at, report) {
    const start = endOf(PUTTY_HEADER, text, at);
    return start > at || matchAt(BODY_START, text, at) ? maskBody(text, start, text.length, report) : at;
  },
};

const encoded: Rule = {
  kinds: [KIND],
  // A whole PEM file in base64, as in a kubeconfig. This is "-----BEGIN".
  anchors: ['LS0tLS1CRUdJTi'],
  read(text, at, report) {
    const end = endOf(BASE64_RUN, text, at);
    const head = text.slice(at, Math.min(end, at + 56));
    // "PRIVATE" at each of the three offsets that base64 can give it.
    if (/UFJJVkFUR|BSSVZBVE|QUklWQVRF/.test(head)) report(KIND, at, end);
    return end;
  },
};

const ANY_KEY = new RegExp(`PRIVATE KEY|${PUTTY_HEADER.source}|${BODY_START.source}`, 'y');

/** A key's lines lie in many blocks. */
export const KEY_SIGN: Sign = { anchors: [...armoured.anchors, ...headless.anchors], pattern: ANY_KEY };

/** Private keys, whole or cut short at either end. The header and the footer stay. */
export const PRIVATE_KEY_RULES: readonly Rule[] = [armoured, headless, encoded];
