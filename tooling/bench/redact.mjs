// Shows that redaction is linear on awkward text, and how fast it is on real logs. Times are CPU time.
// Usage, after a build: node tooling/bench/redact.mjs [--logs FOLDER] [--long-lines] [--only TEXT]
import { parseArgs } from 'node:util';
import { createRedactor } from '../../packages/redact/dist/index.js';
import { logStrings } from './redact-logs.mjs';

const { values: flags } = parseArgs({
  options: { logs: { type: 'string' }, 'long-lines': { type: 'boolean' }, only: { type: 'string', default: '' } },
});
const redactor = createRedactor();
const HEADER = '-----BEGIN PRIVATE KEY-----';

/** An opening, and a unit that is repeated after it. Each keeps some rule starting, failing or reading on. */
const AWKWARD = [
  ...[
    'a',
    ' ',
    '\\',
    '\\n',
    '%25',
    '&amp;',
    '\u200b',
    '\x1b[',
    '\ud83d',
    '[USER]',
    '[REDACTED:',
    '@',
    'a@a.',
    'a@b.cc ',
  ]
    .concat([
      'sk-',
      '-sk-a',
      'ghp_',
      'AKIA',
      'xoxb-',
      'SG.',
      'EAA',
      ' EAAa',
      'eyJ',
      'eyJaaaaaaaaaaaa.',
      ':AA',
      'Q~',
      '.Gaaaaa',
    ])
    .concat([
      'key',
      'token=',
      'key:',
      'password ',
      'password="',
      'password=\\"',
      'password=“',
      'password=$',
      'TOKEN=a1b2c3 ',
    ])
    .concat([
      '://',
      '://a:',
      '://a:b@',
      '@tcp(',
      'Bearer ',
      'Authorization: Digest ',
      'Cookie: a=',
      ' -p',
      'mysql -pa',
      ' -u a:',
    ])
    .concat([
      '/home/',
      '/Users/A ',
      '-Users-',
      HEADER,
      '-----END PRIVATE KEY-----',
      'PRIVATE KEY\n',
      'MIIEvQIBADAN ',
      'hooks.slack.com/',
    ])
    .map((unit) => ['', unit]),
  ...[
    'ghp_',
    'sk-',
    'eyJ',
    'glpat-',
    'EAA',
    'password=',
    'password="',
    'Bearer ',
    'Cookie: a=',
    '://a:',
    '/home/',
    'LS0tLS1CRUdJTi',
  ]
    .concat(`${HEADER}\n`)
    .map((opening) => [opening, 'aB3']),
  ['password="', '\\"'],
  ['password:', ' '],
  ['', '/home/a\n'],
  ['', '\\n:\n'],
  ['', '%20\n'],
  ...[
    'echo aaa | sudo -S ',
    'sudo -S',
    '"d":"',
    '$6$a',
    'auth("',
    'mnemonic=aaa ',
    'token" {\n type =',
    'password:\n ',
    ' --value ',
    'http -a a:',
    'htpasswd -b ',
  ].map((unit) => ['', unit]),
  ...[
    ' s.',
    'kind: Secret\ndata:\n',
    'data:\n a: b\n',
    'stringData:\n a: |\n  b\n',
    '"data":{"a":"b"},"kind":"Secret"',
    'data:{a:"',
    'data:#',
    'a,password\n',
    ',password',
    '*:',
    'a:5432:b:c:',
    'key1 ',
    'secret key ',
    '?code=',
    'password=a b ',
    'password: a b c\n',
    'create secret --from-literal=',
    '+ASt',
  ].map((unit) => ['', unit]),
  ['kind: Secret\ndata:\n', ' a: b\n'],
  ['kind: Secret\ndata:\n', '\n'],
  ['kind: Secret\ndata:\n a: ', 'b"'],
  ['a,password\n', 'b,cde\n'],
  ['?code=', 'aB3'],
  ['"d":"', 'aB3'],
  ['password=abc1', ')'],
  ['Cookie: ', 'a=b; '],
  [HEADER, `\n${'aB3+'.repeat(16)}`],
];

function milliseconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function time([opening, unit], size) {
  const text = opening + unit.repeat(size / unit.length);
  const run = () => milliseconds(() => redactor.redact(text));
  const first = run();
  // One garbage collection can outweigh a short run.
  return first < 1000 ? Math.min(first, run(), run()) : first;
}

if (flags.logs) {
  const strings = logStrings(flags.logs);
  const bytes = strings.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  const runs = Array.from({ length: 7 }, () => milliseconds(() => strings.map((text) => redactor.redact(text))));
  const median = runs.sort((a, b) => a - b)[3];
  console.log(`${strings.length} strings, ${(bytes / 1e6).toFixed(1)} MB: ${(bytes / 1e3 / median).toFixed(0)} MB/s`);
} else {
  for (const awkward of AWKWARD.filter((parts) => parts.join('').includes(flags.only))) {
    const name = JSON.stringify(`${awkward.join('').slice(0, 32)}…`).padEnd(40);
    if (flags['long-lines']) {
      console.log(`${name} 64 MiB ${time(awkward, 2 ** 26).toFixed(0)} ms`);
      continue;
    }
    const [small, large] = [time(awkward, 1e6), time(awkward, 1e7)];
    console.log(
      `${name} 1 MB ${small.toFixed(0)} ms, 10 MB ${large.toFixed(0)} ms, ratio ${(large / small).toFixed(1)}`,
    );
    // Linear work gives 10 and quadratic work 100. The rest of the allowance is for garbage collection.
    if (large > 30 * Math.max(small, 10)) process.exitCode = 1;
  }
}
