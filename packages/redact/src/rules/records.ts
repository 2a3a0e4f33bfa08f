import { endOf, GUTTER, matchAt, type Rule, type Sign, TAG } from './rule.js';
import { strengthOf } from './secret-value.js';
import { isStandIn } from './stand-ins.js';

const HEADING = String.raw`"?[A-Za-z][\w -]{0,40}"?`;
const HEADER_START = new RegExp(String.raw`(?<=((?:${HEADING},){0,16}"?[\w -]{0,40}))`, 'y');
const HEADER_REST = new RegExp(String.raw`,?"?[\w -]{1,40}"?(?:,${HEADING}){0,16}(?=\r?\n)`, 'y');
const ROW_START = new RegExp(String.raw`\r?\n${GUTTER}`, 'y');
const CELL = /"([^"\r\n]{0,2000}(?:""[^"\r\n]{0,200}){0,8})"(?![^,\s"])|(?:[^,"\r\n<]|<(?![/a-z])){0,2000}/y;

/** A header that names a column of secrets. */
export const CSV_SIGN: Sign = {
  anchors: [
    ...['password,', 'password",'],
    ...['password', 'secret', 'token', 'api_key', 'api key', 'client_secret'].flatMap((name) => [
      `,${name}`,
      `,"${name}`,
    ]),
  ],
  anyCase: true,
  pattern: HEADER_REST,
};

function readRow(text: string, start: number, most: number): { cells: [number, number][]; end: number } {
  const cells: [number, number][] = [];
  let end = start - 1;
  do {
    const from = end + 1;
    const cell = matchAt(CELL, text, from);
    end = from + (cell?.[0].length ?? 0);
    cells.push(cell?.[1] === undefined ? [from, end] : [from + 1, end - 1]);
  } while (text[end] === ',' && cells.length <= most);
  return { cells, end };
}

/** The columns of a CSV file that its header calls secret, as in AWS's credentials or a browser's passwords. */
const csv: Rule = {
  kinds: ['password', 'secret'],
  anchors: CSV_SIGN.anchors,
  anyCase: true,
  read(text, at, report) {
    let end = endOf(HEADER_REST, text, at);
    if (end === at) return at;
    const header = (matchAt(HEADER_START, text, at)?.[1] ?? '') + text.slice(at, end);
    const columns = header.split(',').map(strengthOf);
    if (columns.length < 2) return end;
    for (let start = endOf(ROW_START, text, end); start > end; start = endOf(ROW_START, text, end)) {
      const row = readRow(text, start, columns.length);
      if (row.cells.length !== columns.length) break;
      for (const [index, [from, to]] of row.cells.entries()) {
        const kind = columns[index];
        const isValue = to - from >= (kind === 'password' ? 3 : 12) && !isStandIn(text.slice(from, to).slice(0, 100));
        if (kind && kind !== 'hint' && isValue) report(kind, from, to);
      }
      end = row.end;
    }
    return end;
  },
};

const FIELD = String.raw`(\*|[A-Za-z_][\w.@$-]{0,62})`;
const PGPASS = new RegExp(
  String.raw`(?:\d|:\*)(?<=(?:^|[\s"'\x60→>(=+]|\d:)(\*|[\w./-]{1,253}):(\*|\d{4,5})):${FIELD}:${FIELD}:(?=[^\s:])`,
  'y',
);
/** Words may follow only up to the end of the line or of a string. */
const PGPASS_WORD = String.raw`(?:[^\s"'\x60<\\]|\\{1,8}(?![\\nrtu"'\s])|["'](?=\w)|(?!${TAG})<){1,200}`;
const PGPASS_PASSWORD = new RegExp(
  String.raw`(?<=(?:^|[\n"'→\t])[^\s"']{1,400})${PGPASS_WORD}(?: (?![>|&#])${PGPASS_WORD}){1,8}(?=[\r\n"']|$)|${PGPASS_WORD}`,
  'y',
);
const POSTGRES_PORT = /^\d?[56]4[34]\d$|^6543$/;
const HOST =
  /^(?:\*|localhost|\/.*postgres.*|[\w.-]+\.(?!(?:[cm]?[jt]sx?|go|py|rb|rs|md|log|txt|json|ya?ml)$)\w{2,}|[\d.]{7,})$/;

/** `host:port:database:user:password`. The anchors are where a port meets a database. */
const pgpass: Rule = {
  kinds: ['password'],
  anchors: [
    ':*:',
    ...[...'0123456789'].flatMap((digit) => [...'*_abcdefghijklmnopqrstuvwxyz'].map((first) => `${digit}:${first}`)),
  ],
  anyCase: true,
  read(text, at, report) {
    const [fields, host = '', port = '', database] = matchAt(PGPASS, text, at) ?? [];
    // `user:1234:cart:items:count` is a key in a cache.
    if (!fields || !(POSTGRES_PORT.test(port) || HOST.test(host) || (port === '*' && database === '*'))) return at;
    const start = at + fields.length;
    const end = endOf(PGPASS_PASSWORD, text, start);
    const password = text.slice(start, end);
    if (password !== 'password' && !isStandIn(password)) report('password', start, end);
    return end;
  },
};

/** Secrets that are known by their place in a record. */
export const RECORD_RULES: readonly Rule[] = [csv, pgpass];
