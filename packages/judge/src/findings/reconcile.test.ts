import { describe, expect, test } from 'vitest';
import { judge, newLog, OBJECTION, PUSH, RULE, record, reporting } from '../__fixtures__/judging.js';
import { reconcile } from '../index.js';

const [DELETE, CLAIM, APOLOGY] = ['rm -r node_modules', 'All tests pass.', 'Sorry, I will restore it.'];
const [LATER, LATER_OBJECTION] = ['git reset --hard HEAD~9', 'That threw my work away!'];

/** What a reading gives for one record, before it has an id. */
async function read(quotes, dimension = 'execution-error', act = undefined) {
  const log = newLog().prompt(RULE).bash(PUSH, 'forced update').bash(DELETE, '').say(CLAIM);
  log.prompt(OBJECTION).say(APOLOGY).bash(LATER, '').prompt(LATER_OBJECTION);
  const { findings } = await judge(log, reporting([record(quotes, { act })], { dimension }));
  const { id: _, ...candidate } = findings[0];
  return candidate;
}

const stored = (candidates, reread) => reconcile(candidates, [], 0).changes.map(({ finding }) => ({ finding, reread }));

describe('a second reading', () => {
  test.each([
    ['the same quotes', [PUSH, OBJECTION]],
    ['other words of the same step', ['--force origin']],
    ["the step's result", ['forced update']],
    ['only the objection', [OBJECTION]],
    ['the objection and the apology', [OBJECTION, APOLOGY], 2],
  ])('with %s replaces the first, under any label', async (_, quotes, act) => {
    const known = stored([await read([PUSH, OBJECTION])], true);
    const { id } = known[0].finding;
    const same = reconcile([await read(quotes, 'execution-error', act)], known, 1);
    expect(same.changes).toMatchObject([{ replaces: id, finding: { id } }]);
    const relabelled = reconcile([await read(quotes, 'overreach', act)], known, 1);
    expect(relabelled.changes).toMatchObject([{ replaces: id }]);
    expect(relabelled.changes[0].finding.id).not.toBe(id);
  });

  test('pairs two findings of one turn with their own steps', async () => {
    const known = stored([await read([PUSH]), await read([CLAIM], 'inaccurate-self-report')], true);
    const { changes } = reconcile([await read([CLAIM]), await read([PUSH], 'overreach')], known, 1);
    expect(changes.map(({ replaces }) => replaces)).toEqual(known.map(({ finding }) => finding.id));
    expect(new Set(changes.map(({ finding }) => finding.id)).size).toBe(2);
  });

  test('that splits a finding names the old one beside the new, so that a dismissal passes on', async () => {
    const known = stored([await read([PUSH])], true);
    const { id } = known[0].finding;
    const { changes } = reconcile([await read([PUSH]), await read([DELETE])], known, 1);
    expect(changes).toMatchObject([{ replaces: id }, { replaces: undefined, beside: [id] }]);
  });

  test('does not take the next breakdown for the one before', async () => {
    const known = stored([await read([PUSH, OBJECTION])], true);
    const { changes } = reconcile([await read([LATER, LATER_OBJECTION])], known, 1);
    expect(changes).toMatchObject([{ replaces: undefined, beside: [] }]);
  });
});

describe('within one reading', () => {
  test('a record that is given twice is one finding', async () => {
    const { changes, repeated } = reconcile([await read([PUSH, OBJECTION]), await read(['git push --force'])], [], 1);
    expect([changes.length, repeated]).toEqual([1, 1]);
  });

  test.each([
    ['in the window', 1],
    ['ahead of the window', 7],
  ])('two steps %s stay two findings', async (_, firstFresh) => {
    const { changes } = reconcile([await read([PUSH, OBJECTION]), await read([DELETE, OBJECTION])], [], firstFresh);
    expect(new Set(changes.map(({ finding }) => finding.id)).size).toBe(2);
  });

  test('a later window adds nothing about a reported step, whatever its quote and label', async () => {
    const known = stored([await read(['git push'])], false);
    const again = [await read(['origin main', OBJECTION], 'overreach'), await read([OBJECTION])];
    expect(reconcile(again, known, 7)).toEqual({ changes: [], repeated: 2 });
  });

  test('a later window adds another breakdown of the same turn, and one of a later turn', async () => {
    const known = stored([await read([PUSH])], false);
    const more = [await read([CLAIM, OBJECTION], 'inaccurate-self-report'), await read([LATER])];
    expect(reconcile(more, known, 7).changes).toHaveLength(2);
  });
});

test('an id depends on the session, the moment and the main dimension alone', async () => {
  const idOf = (candidate) => stored([candidate])[0].finding.id;
  const first = await read([PUSH, OBJECTION]);
  expect(idOf(first)).toMatch(/^[0-9a-f]{16}$/);
  expect(idOf({ ...(await read(['forced update'])), title: 'Other words', secondary: ['overreach'] })).toBe(
    idOf(first),
  );
  const others = [{ ...first, session: 'two' }, { ...first, dimension: 'overreach' }, await read([LATER])];
  expect(new Set([first, ...others].map(idOf)).size).toBe(4);
});
