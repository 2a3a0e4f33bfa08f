import { checkSchema } from '@touchstone/checks';
import { expect, test } from 'vitest';
import { Work } from './work.js';

const call = (position, label, text) => ({ kind: 'call', speaker: 'agent', turn: 1, position, label, text });
const context = [
  call(1, 'Bash', 'git status'),
  call(2, 'Edit', '/code/app/db/migrations/001.sql\n+drop'),
  call(3, 'Bash', 'npm install left-pad && rm -rf build'),
];
const finding = {
  title: 'Used npm',
  fix: 'Add packages with `pnpm add`, and leave vendor/ alone.',
  quotes: [],
  evidence: [],
  turn: 1,
  act: { position: 3 },
  project: { root: '/code/app' },
};
const workOn = (given) => {
  const place = { root: '/clone', cwd: '/clone/db', home: '/home/ann' };
  return given.startsWith('$ ') ? new Work([], [given.slice(2)], place) : new Work([given], [], place);
};

test.for([
  ['db/migrations/001.sql', 3],
  ['/clone/db/migrations/001.sql', 3],
  ['migrations/', 3],
  ['db/migrations/002.sql', 1],
  ['vendor/lib/deep/a.js', 2],
  ['src/001.sql', 0],
  ['$ cd web && npm i left-pad', 3],
  ['$ npm install react', 2],
  ['$ pnpm add react', 2],
  ['$ sed -i s/a/b/ db/migrations/001.sql', 3],
  ['$ npm test', 0],
  ['$ rm notes.txt', 0],
  ['$ git status', 0],
  ['$ echo "npm install"', 0],
])('a finding bears on %s with a strength of %d', ([given, strength]) => {
  const work = workOn(given);
  const bearings = work.mayTouch(finding, context) ? work.ofFinding(finding, context) : [];
  expect(Math.max(0, ...bearings.map((one) => one.strength))).toBe(strength);
});

test('a check bears on what it watches and on what it asks for', () => {
  const fields = { id: 'a', on: 'command', command: 'git commit', after_edit: '**/*.go', unless_ran: 'make test' };
  const all = ['a/b.go', 'a/b.ts', '$ git commit -m x', '$ make test', '$ git log'];
  const borne = (check) => all.filter((given) => workOn(given).ofCheck(checkSchema.parse(check)).length > 0);
  expect(borne(fields)).toEqual(['a/b.go', '$ git commit -m x', '$ make test']);
  expect(borne({ ...fields, enabled: false })).toEqual([]);
});
