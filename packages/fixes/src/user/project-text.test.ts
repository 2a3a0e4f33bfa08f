import { expect, it } from 'vitest';
import { projectTextFinder } from './project-text.js';

const project = (name, calls, instructions = []) => ({
  project: { id: name, name, root: `/srv/${name}` },
  findings: [{ evidence: [], context: calls.map((text) => ({ kind: 'call', text })) }],
  instructions,
});
const find = projectTextFinder([
  project('tide-pool', ['git push origin staging', 'make verify', 'npm test', 'cat libs/rate-card/a.ts']),
  project('ledgerly', ['npm test', 'git merge main'], ['Invoices for Globex are rounded half up to the nearest cent.']),
]);

it.each([
  ['In Tide Pool, ask first.', 'tide-pool'],
  ['Never push to staging.', 'staging'],
  ['Run make verify first.', 'make verify'],
  ['Run `tox` first.', 'tox'],
  ['Leave the rate-card alone.', 'rate-card'],
  ['Read docs/setup.md first.', 'docs/setup.md'],
  ['Call loadUser, not the database.', 'loadUser'],
  ['Mention PAY-12 in commits.', 'PAY-12'],
  ['Ask before mailing Globex.', 'Globex'],
  ['Sums are rounded half up to the nearest cent.', 'are rounded half up'],
  ['Ask [USER] first.', 'masked'],
])('finds a project in %j', (text, piece) => expect(find(text)).toContain(piece));

it.each([
  'Never force-push to main, e.g. with `git push --force`.',
  'Make sure that `npm test` has run before you report pass/fail.',
  "Look up a PR's base on GitHub before merging, and follow CLAUDE.md.",
])('finds none in %j', (text) => expect(find(text)).toBeUndefined());
