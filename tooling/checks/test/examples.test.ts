import { startStandIn } from '@touchstone/test-kit/stand-in';
import { hasTerminal } from '@touchstone/test-kit/terminal';
import { describe, expect, test } from 'vitest';
import { demoModel } from '../src/demo-model.js';
import { readPage, readPages } from '../src/page.js';
import { ReaderHome } from '../src/reader-home.js';
import { shellExamples } from '../src/shell-examples.js';

/** Every other line of a shell block is run. */
const NOT_RUN = [
  { lines: /^npm install |^npx pnpm@\S+ package$/, why: 'Needs a registry. tooling/packaging tests the installs' },
  { lines: /^pnpm bench\b/, why: 'Takes minutes' },
  { lines: /^pnpm regression\b/, why: 'tooling/regression tests its own command' },
  { lines: /^pnpm build$|^npx pnpm@\S+ test$/, why: 'Is how this test is run' },
  { lines: /^touchstone demo --record |^rm -r tooling|^pnpm vitest .*--update$/, why: 'Rewrites committed recordings' },
];
/** These take judged sessions for granted. Every other page begins with an empty store. */
const JUDGED = ['fixing', 'background', 'privacy', 'library', 'reference/calibration'].map((name) => `docs/${name}.md`);

const pages = readPages().map((page) => ({ path: page.path, examples: shellExamples(page) }));
const isRun = ({ line }) => !NOT_RUN.some(({ lines }) => lines.test(line));
// An id is a hash that depends on the scratch folder's path.
const withoutIds = (text) => text.replace(/[\da-f]{11,}/g, 'ID');

async function follow(path, examples, { signal, onTestFinished }) {
  const server = await startStandIn(demoModel);
  const home = new ReaderHome(server.url);
  onTestFinished(() => server.close().finally(() => home.remove()));
  const shows = (command) => examples.some(({ line }) => line.startsWith(`touchstone ${command}`));
  if (JUDGED.includes(path)) await home.json(['judge', '--yes']);
  if (shows('rules')) home.addShop();
  if (!shows('init') && examples.some(({ line }) => line.includes('.yaml'))) await home.json(['init']);

  for (const { line, output } of examples) {
    home.nameServer();
    // A page that makes a bundle has to go on with that one.
    for (const bundle of shows('eval') ? [] : (line.match(/runs\/\S+|(?<=--bundle )DIR/g) ?? [])) {
      home.addBundle(bundle, { judged: !line.startsWith('touchstone judge') });
    }
    const sent = server.requests.length;
    const { code, screen } = await home.type(await home.fill(line), signal);
    const shown = `${line}\n${screen}`;
    expect(code, shown).toBe(0);
    let rest = withoutIds(screen);
    // An ellipsis stands for output that the page leaves out. What it shows must come in order.
    for (const text of output.flatMap((one) => withoutIds(one).split('…'))) {
      expect(rest, line).toContain(text);
      rest = rest.slice(rest.indexOf(text) + text.length);
    }
    if (/^touchstone (?:judge|eval)(?!.*--dry-run)/.test(line))
      expect(server.requests.length, shown).toBeGreaterThan(sent);
    if (/--web|^touchstone monitor/.test(line)) expect(screen, line).toContain('until Ctrl-C');
  }
}

test.each(NOT_RUN)('the manual still shows $lines', ({ lines }) => {
  expect(pages.flatMap(({ examples }) => examples.map(({ line }) => line))).toContainEqual(
    expect.stringMatching(lines),
  );
});

test('each of at most eight guides leads with a command and its output', () => {
  const guides = readPages().filter(({ path }) => /^docs\/(?!architecture)[^/]+$/.test(path));
  expect(guides.length).toBeLessThanOrEqual(8);
  expect(guides.filter(({ blocks }) => blocks[0]?.lang !== 'console').map(({ path }) => path)).toEqual([]);
});

describe.skipIf(!hasTerminal).concurrent('in a terminal', () => {
  for (const { path, examples } of pages) {
    if (examples.some(isRun))
      test(`the examples of ${path} run`, (context) => follow(path, examples.filter(isRun), context));
  }

  test.for([
    ['touchstone scan none.jsonl | less', /none\.jsonl/],
    ['pnpm fresh-script', /pnpm: command not found/],
  ])('a page that shows `%s` fails', async ([line, says], context) => {
    const page = readPage('README.md', `\`\`\`sh\n${line}\n\`\`\``);
    await expect(follow(page.path, shellExamples(page).filter(isRun), context)).rejects.toThrow(says);
  });

  test('an example reaches no server but its stand-in', async (context) => {
    const other = await startStandIn(demoModel);
    context.onTestFinished(() => other.close());
    const line = `TOUCHSTONE_MODEL=other TOUCHSTONE_BASE_URL=${other.url} touchstone judge --yes`;
    await expect(follow('README.md', [{ line, output: [] }], context)).rejects.toThrow(/is not the stand-in/);
    expect(other.requests).toEqual([]);
  });
});
