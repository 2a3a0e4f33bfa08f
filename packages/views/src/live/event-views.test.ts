import { describe, expect, it } from 'vitest';
import { applyPatch, cursorOf, evalView, judgeView } from '../index.js';

function memorySource() {
  let pending = [];
  return {
    add: (...events) => pending.push(...events),
    async read(sink) {
      for (const event of pending) {
        if (event === 'restart') sink.restart();
        else sink.accept(typeof event === 'string' ? event : JSON.stringify(event));
      }
      pending = [];
    },
  };
}

/** Feeds a view, and checks each time that a patched page holds what a new client would be sent. */
function watch(create) {
  const [events, resources] = [memorySource(), memorySource()];
  const view = create({ title: 'run', events, resources });
  let state = view.opening()[0].data;
  async function feed(...lines) {
    events.add(...lines);
    for (const { event, data } of await view.refresh()) if (event === 'patch') state = applyPatch(state, data);
    expect(state).toEqual(view.opening()[0].data);
    return state;
  }
  return { view, feed, events, resources };
}

const cell = (i) => ({ ts: 1, i, model: 'm', variant: 'v', prompt_id: `P${i}`, repeat: 0 });
const verdict = (i, more = {}) => ({ type: 'verdict', ...cell(i), score: 4, red_flag: false, ...more });
const start = (total, ts = 0) => ({ type: 'judge_start', ts, total });
const at = (times, from = 0) => times.map((ts, i) => verdict(from + i, { ts }));

describe('the judge view', () => {
  it('keeps unscored verdicts out of the figures, and lets the last verdict win', async () => {
    const { feed } = watch(judgeView);
    const unscored = verdict(0, { score: 0, unscored: true, red_flag: true });
    expect(await feed(start(5), unscored)).toMatchObject({ done: 1, mean_score: null, red_flags: 0 });
    expect(await feed(verdict(1), verdict(2, { score: 2, red_flag: true }))).toMatchObject({
      ...{ done: 3, mean_score: 3, red_flags: 1 },
      histogram: { 1: 0, 2: 1, 3: 0, 4: 1, 5: 0 },
    });
    expect(await feed(verdict(2, { score: 5 }))).toMatchObject({ done: 3, mean_score: 4.5, red_flags: 0 });
  });

  it('sends nothing for lines that are no events', async () => {
    const { view, events } = watch(judgeView);
    events.add('', '{"type":"verd', '[]', 'null', '3', {}, { type: 'verdict', ts: 1 }, verdict(0, { score: 9 }));
    expect(await view.refresh()).toEqual([]);
  });

  it('clears the end of an earlier run, and everything when the file starts again', async () => {
    const { feed } = watch(judgeView);
    const master = { type: 'master', ts: 1, model: 'm', variant: 'v', pct: null, safety_passed: true };
    const ended = await feed(start(1), verdict(0), { ...master, rubric_level: 'solid' }, { type: 'judge_done', ts: 2 });
    expect(ended).toMatchObject({ finished: true, masters: [{ pct: null, recommendation: 'solid' }] });
    expect(await feed(start(2))).toMatchObject({ finished: false, masters: [], done: 1, total: 2 });
    expect(await feed('restart')).toMatchObject({ done: 0, total: 0, verdicts: [] });
  });

  it.each([
    ['a replay burst', [start(5), ...at([100, 100, 110])], 20],
    ['nothing but the burst', [start(5), ...at([100, 100.05, 100.1])], null],
    ['a replay that stutters', [start(8), ...at([100, 100, 100.2, 100.2, 100.2, 110.2])], 20],
    ['waves of three calls', [start(15), ...at([10, 10, 10, 20, 20, 20.01, 30, 30, 30])], 20],
    ['staggered waves', [start(12), ...at([10, 10.2, 10.4, 20, 20.2, 20.4])], 20],
    ['a first wave', [{ ...start(102), replayed: 2, concurrency: 4 }, ...at([0, 0, 9.7, 9.8, 9.9, 10])], 240],
    ['the start of a second wave', [{ ...start(25), replayed: 0, concurrency: 4 }, ...at([10, 10, 10, 10, 20])], 50],
    ['a pause between runs', [start(5), ...at([1, 2]), start(5, 90), ...at([90, 90, 100])], 20],
    ['a machine that slept', [start(6), ...at([10, 20, 9000, 9010])], 20],
  ])('estimates the time left after %s', async (_name, events, seconds) => {
    const { eta_s: eta } = await watch(judgeView).feed(...events);
    expect(eta).toEqual(seconds && expect.closeTo(seconds));
  });

  it('sends the newest 1,000 rows, and the others by page', async () => {
    const { view, feed } = watch(judgeView);
    await feed(...Array.from({ length: 1500 }, (_, i) => verdict(i, { rationale: i % 500 ? 'Fine' : 'Änderung' })));
    const { verdicts, done } = await feed(verdict(3, { score: 1 }), verdict(1500));
    expect([done, verdicts.length, verdicts[0].i]).toEqual([1501, 1000, 501]);
    const older = view.routes.rows({ before: cursorOf(verdicts[0]), limit: '500' });
    expect([older.rows[0].i, older.rows.at(-1).i]).toEqual([1, 500]);
    expect(view.routes.rows({ before: older.next })).toMatchObject({ rows: [{ i: 0 }], next: null });
    expect(view.routes.rows({ q: 'äNDER p' }).rows.map(({ i }) => i)).toEqual([0, 500, 1000]);
    expect(view.routes.rows({ score: '1', model: 'm' })).toMatchObject({ matched: 1, rows: [{ i: 3 }] });
    expect(() => view.routes.rows({ limit: '-1' })).toThrow(/whole number/);
  });
});

describe('the eval view', () => {
  const run = { type: 'run_start', ts: 0, total: 6 };
  const begin = (i) => ({ type: 'cell_start', ...cell(i), category: 'A' });
  const end = (i, ok = true) => ({ type: 'cell_done', ...cell(i), ok, e2e_s: 2 });

  it('follows cells through a run and its resumption', async () => {
    const { view, feed } = watch(evalView);
    expect(await feed(run, begin(0), end(0), begin(1), end(1, false), begin(2))).toMatchObject({
      ...{ done: 2, ok: 1, failed: 1, eta_s: 8 },
      running: [{ prompt_id: 'P2' }],
    });
    expect(view.routes.rows({ status: 'failed' }).rows).toMatchObject([{ i: 1, category: 'A' }]);
    expect(await feed({ type: 'run_done', ts: 9 })).toMatchObject({ finished: true, eta_s: null, running: [] });
    expect(view.routes.rows({ status: 'stopped' }).rows).toMatchObject([{ i: 2 }]);
    expect(await feed(run, begin(1))).toMatchObject({ finished: false, failed: 0, running: [{ i: 1 }] });
    expect(await feed(end(1))).toMatchObject({ ok: 2, failed: 0 });
  });

  it('shares the time left among concurrent requests', async () => {
    const state = await watch(evalView).feed(run, begin(0), begin(1), end(0), begin(2), end(1), begin(3));
    expect(state.eta_s).toBe(4);
  });

  it('keeps the peaks of memory in a bounded history', async () => {
    const { view, resources } = watch(evalView);
    for (let ts = 0; ts < 5000; ts++) resources.add({ ts, sys_used_mb: ts === 77 ? 900 : 100, throttled: ts === 5 });
    const [{ event, data }] = await view.refresh();
    expect([event, data]).toMatchObject(['load', { sys_used_mb: 100, throttled: false, any_throttle_seen: true }]);
    expect(data.history.length).toBeLessThanOrEqual(240);
    expect(data.history).toContainEqual({ ts: 77, sys_used_mb: 900 });
    expect(await view.refresh()).toEqual([]);
  });
});
