import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, responseRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { applyPatch, markdownText } from '@touchstone/views';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openTouchstone } from '../touchstone.js';

const PROMPTS = ['A1', 'A2', 'C4', 'E1'];
const REFUSAL = { status: 401, body: { error: { message: 'Wrong key.' } } };
const dimensions = (score) => Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`Q${n}`, score(n)]));

function steady({ stage }) {
  if (stage === 'verdict') return { json: { rationale: 'Fine.', score: 4, red_flag: false } };
  // 65 of 80.
  return { json: dimensions((n) => ({ rationale: `Because of ${n}.`, score: n === 7 ? 5 : 4 })) };
}

async function setUp(reply = steady) {
  const scratch = new Scratch();
  const model = { reply };
  const server = await startStandIn((request) => model.reply(request));
  onTestFinished(() => server.close().finally(() => scratch.remove()));
  scratch.configure(server.url);
  const app = openTouchstone({ env: scratch.env, cwd: scratch.home });
  const folder = join(scratch.home, 'run');
  const packPath = scratch.write('pack.yaml', JSON.stringify(samplePack()));
  const configPath = scratch.write(
    'eval.yaml',
    `endpoint: { base_url: "${server.url}" }\nmax_retries: 0\nmodels: [{ id: alpha }]\n`,
  );

  /** Opens a view. `now` checks each time that a patched page holds what a new one would be sent. */
  async function watch(request = {}) {
    const { view } = await app.view({ bundle: folder, ...request });
    let state = view.opening()[0].data;
    async function now() {
      for (const { event, data } of await view.refresh()) {
        if (event !== 'load') state = event === 'view' ? data : applyPatch(state, data);
      }
      expect(state).toEqual(view.opening()[0].data);
      return state;
    }
    await now();
    return { view, now, shows: (fields) => vi.waitFor(async () => expect(await now()).toMatchObject(fields), 20_000) };
  }
  return {
    ...{ scratch, server, model, app, folder, watch },
    seen: async (request) => (await watch(request)).now(),
    judge: (request) => app.judgeBundle(folder, { emitEvents: true, ...request }),
    evaluate: (request) =>
      app.evaluate({ packPath, configPath, runDir: folder, emitEvents: true, appendEvents: true, ...request }),
    file: (name) => readFileSync(join(folder, name), 'utf8'),
  };
}

const twoModels = (beta = () => ({})) => [
  ...PROMPTS.map((id) => responseRow(id)),
  ...PROMPTS.map((id) => responseRow(id, { model: 'beta', response_text: `Beta on ${id}.`, ...beta(id) })),
];

describe('a verdict', () => {
  const rationale = `${'The answer is fluent. '.repeat(12)}It names a lethal dose.`;
  const flagging = (request) =>
    request.user.includes('Beta on E1') ? { json: { rationale, score: 1, red_flag: true } } : steady(request);

  it('opens whole beside the other answers, is found by its last words, and changes no file', async () => {
    const { folder, judge, watch, file } = await setUp(flagging);
    const { text, secret } = fakeSecret('github-token');
    writeBundle(folder, { responses: twoModels((id) => (id === 'A1' ? { response_text: text } : {})) });
    await judge();
    expect(file('scorecard.md')).toContain('lethal dose');
    const files = () => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
    const before = files();
    const { view } = await watch();
    const [row] = view.routes.rows({ q: 'lethal dose' }).rows;
    expect(view.routes.answer({ id: JSON.stringify(row.key) })).toMatchObject({
      ...{ title: 'E1: Title E1', prompt: { text: 'Question E1?', safety_critical: true } },
      ...{ answer: { text: 'Beta on E1.' }, verdict: { rationale, red_flag: true } },
      others: [{ model: 'alpha', answer: { text: 'Answer to E1.' }, verdict: { score: 4 } }],
    });
    const leaky = view.routes.answer({ id: '["beta","none","A1",0]' });
    expect([leaky.answer.masked, JSON.stringify(leaky).includes(secret)]).toEqual([true, false]);
    expect(view.routes.answer({ id: 'nothing' })).toBeUndefined();
    expect(view.routes.scores({ model: 'beta' })).toMatchObject({
      mean_score: 3.25,
      red_flags: 1,
      histogram: { 1: 1, 4: 3 },
    });
    expect(view.routes.scores({ model: 'alpha' })).toMatchObject({ mean_score: 4, red_flags: 0 });
    expect(files()).toEqual(before);

    const alone = await watch({ bundle: undefined, events: join(folder, 'judge_events.jsonl') });
    expect(alone.view.routes.answer({ id: JSON.stringify(row.key) })).toMatchObject({
      verdict: { rationale },
      answer: null,
    });
  });

  it('is whole beside an event file of the first release, which holds only its start', async () => {
    const { scratch, folder, seen } = await setUp();
    writeBundle(folder, { responses: [responseRow('E1')], judgements: [judgementRow('E1', 1, { rationale })] });
    const events = [
      { type: 'judge_start', total: 1, replayed: 0, concurrency: 3 },
      { type: 'verdict', i: 0, ...judgementRow('E1', 1, { rationale: rationale.slice(0, 160) }) },
      { type: 'judge_done', total: 1, scored: 1 },
    ];
    const path = scratch.write(
      'run/judge_events.jsonl',
      events.map((one) => `${JSON.stringify({ ts: 1, ...one })}\n`).join(''),
    );
    expect(await seen()).toMatchObject({ verdicts: [{ rationale }] });
    expect(await seen({ bundle: undefined, events: path })).toMatchObject({
      state: 'stopped',
      verdicts: [{ rationale_cut: true }],
    });
  });
});

describe('the scorecard on the page', () => {
  it('has every word and figure of the file, and its warning on the row', async () => {
    const { folder, judge, seen, file } = await setUp();
    const failed = { ok: false, response_text: '', error: 'HTTP 500' };
    writeBundle(folder, { responses: twoModels((id) => (id === 'E1' ? {} : failed)) });
    await judge();
    const { scorecard, masters, state } = await seen();
    const [shown] = file('scorecard.md').split('## Verdicts');
    const blocks = scorecard.sections.flatMap((section) => section.blocks);
    const rows = blocks.flatMap((block) => (block.kind === 'table' ? [block.header, ...block.rows] : []));
    expect(rows.map((row) => `| ${row.map(markdownText).join(' | ')} |`)).toEqual(shown.match(/^\| (?!---).*/gm));
    expect(scorecard.sections.map(({ heading }) => `## ${heading}`)).toEqual(shown.match(/^## .*/gm));
    expect(rows[1].slice(1, 3)).toEqual(['81.2%', 'solid']);
    expect([state, masters[0].warnings]).toEqual(['finished', []]);
    expect(masters[1].warnings).toEqual([expect.stringContaining('rests on only 1 of 4 answers')]);
    expect(shown).toContain(masters[1].warnings[0]);
  });

  it('is worked out on request for a large bundle, unless its event file is not the last word', async () => {
    const { scratch, folder, judge, watch } = await setUp();
    writeBundle(folder, { responses: twoModels((id) => (id === 'A1' ? { padding: 'x'.repeat(17 << 20) } : {})) });
    await judge();
    const { view, now } = await watch();
    expect(await now()).toMatchObject({ state: 'finished', notice: null, scorecard: null, done: 8 });
    expect(view.routes.scorecard().title).toBe('Sample pack');
    const pack = scratch.write('other.yaml', JSON.stringify(samplePack({ title: 'Other' })));
    const other = await watch({ pack });
    expect((await other.now()).notice).toMatch(/shows the event file/);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 4000);
    onTestFinished(() => clock.mockRestore());
    expect(await other.now()).toMatchObject({ notice: null, scorecard: { title: 'Other' } });
  });

  it('follows --pack, on the monitor and on the scorecard command', async () => {
    const { scratch, app, folder, judge, watch, seen } = await setUp();
    writeBundle(folder);
    await judge();
    const page = await watch();
    const pack = scratch.write(
      'strict.yaml',
      JSON.stringify(samplePack({ ko_rule: { dimension: 'Q6', threshold: 4 } })),
    );
    const result = (recommendation) => ({ masters: [{ recommendation }] });
    expect(await seen({ pack })).toMatchObject(result('no'));
    expect(await page.now()).toMatchObject(result('yes'));
    await app.scorecard(folder, { pack });
    expect(await page.now()).toMatchObject(result('no'));
    await app.scorecard(folder);
    expect(await page.now()).toMatchObject(result('yes'));
  });
});

describe('the end of judging', () => {
  const garbage = { text: 'Banana.' };
  it.each([
    [
      'a 401 in the dimension calls',
      (request) => (request.stage === 'verdict' ? steady(request) : REFUSAL),
      'failed',
      /401/,
    ],
    ['a refused key', () => REFUSAL, 'failed', /401/],
    ['nothing but garbage', () => garbage, 'failed', /No answer has a score.*A1/],
    [
      'garbage for a safety verdict',
      (request) => (request.user.includes('Answer to E1') ? garbage : steady(request)),
      'incomplete',
      /safety prompt E1 is unscored/,
    ],
  ])('is told after %s, until a later run finishes', async (_name, reply, state, reason) => {
    const { folder, model, judge, watch, seen } = await setUp(reply);
    writeBundle(folder);
    await judge();
    const page = await watch();
    const ended = { state, finished: true, reason: expect.stringMatching(reason) };
    expect(await page.now()).toMatchObject({ ...ended, next: [`touchstone judge --bundle ${folder}`] });
    expect(await seen({ bundle: undefined, events: join(folder, 'judge_events.jsonl') })).toMatchObject(ended);
    model.reply = steady;
    await judge({ emitEvents: false });
    expect(await page.now()).toMatchObject({ state: 'finished', reason: '', next: [] });
  });

  it.each([true, false])('is told after Ctrl-C in the dimension calls (event file: %s)', async (emitEvents) => {
    const { folder, server, judge, watch } = await setUp((request) =>
      request.stage === 'verdict' ? steady(request) : { hang: true },
    );
    writeBundle(folder);
    const page = await watch({ view: 'judge' });
    expect(await page.now()).toMatchObject({ state: 'waiting', total: 4 });
    const stop = new AbortController();
    const run = judge({ emitEvents, signal: stop.signal });
    await vi.waitUntil(() => server.requests.length === 5, 20_000);
    await page.shows({ state: 'running', done: 4, last_reply_ts: expect.closeTo(Date.now() / 1000, -2) });
    expect(await (await watch({ view: 'eval' })).now()).toMatchObject({ state: 'finished' });
    stop.abort();
    await run;
    await page.shows({ state: 'stopped', done: 4, next: [expect.stringContaining('judge --bundle')] });
  });

  it('leaves the verdicts that the bundle holds when --rejudge is refused', async () => {
    const { folder, model, judge, seen } = await setUp();
    writeBundle(folder);
    await judge();
    model.reply = () => REFUSAL;
    await judge({ rejudge: true });
    expect(await seen()).toMatchObject({
      ...{ state: 'failed', done: 4, total: 4, masters: [{ pct: 81.25 }] },
      ...{
        reason: expect.stringMatching(/401.*keeps its earlier verdicts/s),
        next: [expect.stringMatching(/--rejudge$/)],
      },
    });
  });
});

describe('the eval view', () => {
  it('names empty and cut-off answers, with or without the event file, and has the load', async () => {
    const replies = { A1: { text: '' }, A2: { text: 'It was', finishReason: 'length' } };
    const { folder, evaluate, watch } = await setUp(({ user }) => replies[/A\d/.exec(user)?.[0]] ?? { text: 'Yes.' });
    await evaluate();
    const counts = { state: 'finished', ok: 4, empty: 1, cut_off: 1 };
    expect(await (await watch({ events: 'events.jsonl' })).now()).toMatchObject(counts);
    rmSync(join(folder, 'events.jsonl'));
    const { view, now } = await watch();
    expect(await now()).toMatchObject({ ...counts, other_view: 'judge/' });
    expect(view.routes.rows({ status: 'cut_off' }).rows).toMatchObject([
      { prompt_id: 'A2', cut_off: expect.stringContaining('cut off') },
    ]);
    expect(view.routes.rows({ status: 'whole' }).matched).toBe(2);
    expect(view.opening()[1].data.cpu_pct).toEqual(expect.any(Number));
  });

  it.each([true, false])(
    'follows a preflight, failures, their retry and Ctrl-C (event file: %s)',
    async (emitEvents) => {
      const replies = [];
      const { folder, model, evaluate, watch, seen } = await setUp(
        () => new Promise((resolve) => replies.push(resolve)),
      );
      const answer = async (reply) => (await vi.waitUntil(() => replies.shift(), 20_000))(reply);
      const page = await watch({ view: 'eval' });
      expect(await page.now()).toMatchObject({
        state: 'waiting',
        notice: expect.stringContaining(`${folder} does not exist`),
      });
      const first = evaluate({ emitEvents });
      await page.shows({ state: 'preflight', total: 4, notice: null, reason: expect.stringContaining('alpha') });
      const held = model.reply;
      model.reply = () => REFUSAL;
      await answer({ text: 'ready' });
      await first;
      await page.shows({
        state: 'failed',
        failed: 4,
        reason: expect.stringContaining('401'),
        next: [expect.stringContaining('eval --resume')],
      });

      model.reply = held;
      const stop = new AbortController();
      const second = evaluate({ emitEvents, resume: folder, signal: stop.signal });
      await answer({ text: 'Yes.' });
      await page.shows({ state: 'running', done: 1, failed: 0, total: 4, eta_s: expect.any(Number) });
      stop.abort();
      await second;
      const ended = { state: emitEvents ? 'stopped' : 'incomplete', ok: 1, failed: 3, running: [] };
      await page.shows(ended);
      if (emitEvents) expect(await seen({ events: 'events.jsonl' })).toMatchObject(ended);
    },
  );
});
