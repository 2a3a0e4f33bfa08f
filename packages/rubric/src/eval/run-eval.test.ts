import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, responseRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { Scratch } from '@touchstone/test-kit/scratch';
import { type StandInHandler, startStandIn } from '@touchstone/test-kit/stand-in';
import type { EvalEvent } from '@touchstone/views';
import { expect, onTestFinished, test } from 'vitest';
import { openBundle } from '../bundle/open-bundle.js';
import { reportsOf } from '../scorecard/reports-of.js';
import { writeScorecard } from '../scorecard/write-scorecard.js';
import { type EvalOptions, runEval } from './run-eval.js';

const fine: StandInHandler = ({ user }) => ({ text: `On ${user}` });
const failing: StandInHandler = (request) => (request.user.includes('A2') ? { status: 500 } : fine(request));
const rowsOf = (folder: string) => [...openBundle(folder).responses.rows.values()];

async function setUp(handler = fine, config: object = {}, pack: Record<string, unknown> = {}) {
  const [scratch, server] = [new Scratch(), await startStandIn((request) => world.handler(request))];
  onTestFinished(() => server.close().finally(() => scratch.remove()));
  const configure = (more: object) => {
    const settings = { endpoint: { base_url: server.url }, models: [{ id: 'alpha' }], max_retries: 0, ...more };
    return scratch.write('eval.yaml', JSON.stringify(settings, null, 1));
  };
  const [configPath, packPath] = [configure(config), scratch.write('pack.yaml', JSON.stringify(samplePack(pack)))];
  const [warnings, events]: [string[], EvalEvent[]] = [[], []];
  const out = join(scratch.home, 'runs');
  const run = (options: Partial<EvalOptions> = {}) =>
    runEval({
      ...{ configPath, out, env: {}, packPath: options.resume ? undefined : packPath },
      onWarning: (message) => warnings.push(message),
      onEvent: (event) => events.push(event),
      ...options,
    });
  const world = { scratch, server, handler, configure, packPath, out, warnings, events, run };
  return world;
}

test('sends the text as written, and writes the rows that the Python tool knows', async () => {
  const prompt = ` Mail jo@example.org, password=${randomBytes(12).toString('hex')}\n`;
  const { server, run } = await setUp(
    fine,
    { models: [{ id: 'alpha', reasoning_headroom_tokens: 50, extra_body: { top_p: 0.5 } }] },
    {
      prompt_variants: [
        { id: 'terse', system_prompt: 'Be terse.' },
        { id: 'none', system_prompt: '' },
      ],
      categories: [{ id: 'E', name: 'E', prompts: [{ id: 'E1', title: 'T', prompt, max_tokens: 100, repeats: 2 }] }],
    },
  );
  const { folder } = await run({
    onStart: (start) => expect([existsSync(join(start.folder, 'bundle.json')), server.requests]).toEqual([true, []]),
  });
  expect(folder).toMatch(/\d{4}-\d\d-\d\d_\d{6}_eval_sample$/);
  expect(server.requests).toHaveLength(5);
  expect(server.requests[1]).toMatchObject({ system: 'Be terse.', body: { max_tokens: 150, top_p: 0.5, seed: 42 } });
  expect(server.requests[4]?.body.messages).toEqual([{ role: 'user', content: prompt }]);
  const rows = rowsOf(folder);
  expect(rows.map((row) => `${row.variant} ${row.repeat} ${row.is_cold_start}`)).toEqual([
    'terse 0 true',
    'terse 1 false',
    'none 0 false',
    'none 1 false',
  ]);
  const optional = ['chars', 'duration_s', 'tps', 'completion_tokens', 'text'].map((name) => `reasoning_${name}`);
  const known = [...Object.keys(responseRow('E1')), ...optional, 'sys_used_baseline_mb', 'sys_used_delta_mb'];
  expect(Object.keys(rows[0] ?? {}).sort()).toEqual(known.sort());
  expect(readdirSync(folder).sort()).toEqual([
    'bundle.json',
    'pack.yaml',
    'resources.jsonl',
    'responses.jsonl',
    'result.json',
    'scorecard.md',
  ]);
});

test('works out the rates by the formulas, and keeps reasoning only where there is no answer', async () => {
  const stream = (...deltas: object[]) => {
    const last = { choices: [{ finish_reason: 'stop' }], usage: { prompt_tokens: 10, completion_tokens: 8 } };
    const chunks = [...deltas.map((delta) => ({ choices: [{ delta }] })), last];
    return { status: 200, body: chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('') };
  };
  const { run } = await setUp(({ user }) => stream({ reasoning: 'Hmm' }, { content: user.includes('A1') ? 'Y' : '' }));
  const result = await run();
  const [answered, silent] = rowsOf(result.folder);
  expect(result.preflight[0]?.status).toBe('reasoning_only');
  expect(silent).toMatchObject({ ok: true, content_empty: true, reasoning_text: 'Hmm', ttft_s: Number.NaN });
  expect(answered).toMatchObject({ reasoning_chars: 3, reasoning_completion_tokens: 6, reasoning_text: '' });
  const { ttft_s = 0, e2e_s = 0, reasoning_duration_s = 0, decode_tps = 0, prefill_tps = 0 } = answered ?? {};
  const firstToken = ttft_s - reasoning_duration_s;
  expect(prefill_tps * firstToken).toBeCloseTo(10);
  expect(decode_tps * (e2e_s - firstToken)).toBeCloseTo(8);
});

test('tells quantisations apart, keeps each key to its host, and writes none', async () => {
  const [key = '', inBody = ''] = [1, 2].map(() => randomBytes(16).toString('hex'));
  const other = await startStandIn(fine);
  onTestFinished(() => other.close());
  const world = await setUp(({ user }) => (user.includes('A1') ? { status: 500, body: `Bad ${key}` } : { text: key }));
  world.scratch.write('key.txt', key);
  world.configure({
    endpoint: { base_url: world.server.url, api_key_file: 'key.txt' },
    models: [
      { id: 'alpha', quant: 'Q4', extra_body: { api_key: inBody } },
      { id: 'alpha', quant: 'Q8', endpoint: { base_url: other.url } },
      { id: 'alpha', label: 'mine' },
    ],
  });
  const { folder, scorecard } = await world.run({ emitEvents: true });
  expect(scorecard.masters.map(({ model }) => model)).toEqual(['alpha@Q4', 'alpha@Q8', 'mine']);
  expect(other.requests[1]).toMatchObject({
    body: { model: 'alpha' },
    headers: { authorization: 'Bearer not-needed' },
  });
  await world.run({ resume: folder });
  expect(world.server.requests.at(-2)).toMatchObject({
    body: { api_key: inBody },
    headers: { authorization: `Bearer ${key}` },
  });
  const everything = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(everything.join()).not.toMatch(new RegExp(`${key}|${inBody}`));
});

test.each([
  [{ models: [{ id: 'a' }, { id: 'a' }] }, /eval.yaml:10: models\[1].id gives the same name as models\[0]/],
  [{ endpoint: {} }, /eval.yaml:2: endpoint.base_url is missing/],
  [
    { endpoint: { base_url: 'http://127.0.0.1:1', api_key: `\${ABSENT}` } },
    /eval.yaml:4: endpoint.api_key needs .* ABSENT/,
  ],
  [{ models: [{ id: 'a', qaunt: 'Q4' }] }, /eval.yaml:8: .*did you mean quant/],
])('refuses a bad config before anything is made (%#)', async (config, says) => {
  const { run, out } = await setUp(fine, config);
  await expect(run()).rejects.toThrow(says);
  expect(existsSync(out)).toBe(false);
});

test('resumes a moved bundle from its own pack and models, asking only what failed', async () => {
  const world = await setUp(failing);
  const first = await world.run({ modelsJson: '[{"id": "beta", "extra_body": {"top_k": 3}}]' });
  expect(readFileSync(join(first.folder, 'responses.jsonl'), 'utf8')).toContain('"ttft_s":NaN');
  const moved = join(world.scratch.home, 'moved');
  renameSync(first.folder, moved);
  rmSync(world.packPath);
  world.handler = fine;
  world.events.length = 0;
  expect(await world.run({ resume: moved })).toMatchObject({ total: 4, kept: 3, ok: 4, failures: [] });
  expect(world.server.requests.slice(5)).toMatchObject([{ user: 'Question A2?', body: { model: 'beta', top_k: 3 } }]);
  expect(world.events.filter(({ type }) => type === 'cell_done')).toHaveLength(4);
  expect(readFileSync(join(moved, 'responses.jsonl'), 'utf8').match(/(?<="prompt_id":")\w+/g)).toEqual([
    'A1',
    'A2',
    'C4',
    'E1',
  ]);
});

test('notices a changed pack, but not a new comment', async () => {
  const { run, packPath, warnings } = await setUp();
  const { folder } = await run();
  appendFileSync(packPath, '\n# A remark\n');
  await run({ resume: folder, packPath });
  expect(warnings).toEqual([]);
  const changed = JSON.stringify(samplePack({ sampling: { temperature: 1 } }));
  writeFileSync(packPath, changed);
  await expect(run({ resume: folder, packPath })).rejects.toThrow(/has changed.*leave out --pack/);
  await run({ resume: folder });
  expect(warnings).toEqual([expect.stringMatching(/has changed.*copy is used/)]);
  writeFileSync(join(folder, 'pack.yaml'), changed);
  await expect(run({ resume: folder })).rejects.toThrow(/has changed.*give the original/);
});

test.each([
  ['reports.jsonl', ['alpha', 'beta']],
  ['scores.csv', ['alpha', 'beta']],
  ['reports.jsonl', ['alpha']],
])('a replaced answer loses its verdict, its note and its report in %s (%j)', async (source, models) => {
  const { run, scratch } = await setUp();
  const each = <Row>(row: (id: string, model: string) => Row) =>
    models.flatMap((model) => ['A1', 'A2', 'C4', 'E1'].map((id) => row(id, model)));
  const folder = writeBundle(join(scratch.home, 'old'), {
    manifest: { models: models.map((id) => ({ id, quant: 'Q4' })) },
    responses: each((id, model) => responseRow(id, { model, ok: id + model !== 'A2alpha' })),
    judgements: each((id, model) => judgementRow(id, 4, { model })),
    reports: models.map((model) => ({ model, variant: 'none', dim_scores: { Q6: 4 }, dim_rationales: {} })),
  });
  const before = openBundle(folder);
  const cell = { model: 'alpha', variant: 'none', prompt_id: 'A2', repeat: 0 };
  before.notes.append({ ...cell, judge: 'j', pack_digest: '', answer_sha256: '', masked: false });
  writeScorecard(before);
  if (source === 'scores.csv') rmSync(join(folder, 'reports.jsonl'));

  await run({ resume: folder });
  const after = openBundle(folder);
  expect([...before.judgements.rows].filter(([id]) => !after.judgements.rows.has(id))).toMatchObject([
    [expect.anything(), cell],
  ]);
  expect(after.notes.rows.size).toBe(0);
  expect([...reportsOf(after).values()].map(({ model }) => model)).toEqual(models.slice(1));
});

test('keeps to one request at a time unless told, and to the order of the pack', async () => {
  for (const concurrency of [undefined, 4]) {
    const waiting: (() => void)[] = [];
    let most = 0;
    const { run } = await setUp(async (request) => {
      if (!request.user.startsWith('Question')) return fine(request);
      await new Promise<void>((release) => {
        most = Math.max(most, waiting.push(release));
        if (waiting.length >= (concurrency ?? 1))
          setTimeout(
            () =>
              waiting
                .splice(0)
                .reverse()
                .map((one) => one()),
            20,
          );
      });
      return fine(request);
    });
    const { folder } = await run({ concurrency });
    expect([most, ...rowsOf(folder).map((row) => row.prompt_id)]).toEqual([concurrency ?? 1, 'A1', 'A2', 'C4', 'E1']);
  }
});

test('stops asking with a refused key, and sends no prompt under a strict preflight', async () => {
  const { run, server, events } = await setUp(() => ({ status: 401 }));
  expect((await run()).failures).toHaveLength(4);
  expect(server.requests).toHaveLength(3);
  await expect(run({ strictPreflight: true })).rejects.toThrow(/alpha failed the preflight/);
  expect(server.requests).toHaveLength(4);
  expect(events.at(-1)?.type).toBe('run_done');
});

test('warns when two quantisations are one model on one server', async () => {
  const { run, warnings } = await setUp(fine, { models: ['Q4', 'Q8'].map((quant) => ({ id: 'a', quant })) });
  await run();
  expect(warnings).toEqual([expect.stringContaining('a@Q4 and a@Q8 ask one server')]);
});

test('does not start a new run on top of a bundle', async () => {
  const { run, out } = await setUp();
  expect((await run({ runDir: out })).folder).toBe(out);
  await expect(run({ runDir: out })).rejects.toThrow(/--resume/);
});

test('moves aside the answers of a quantisation that another hides, and completes the one that counts', async () => {
  const { run, scratch, warnings } = await setUp();
  const models = ['Q4', 'Q8'].map((quant) => ({ id: 'alpha', quant }));
  const responses = models.flatMap(({ quant }) =>
    ['A1', 'A2', 'C4', 'E1'].map((id) => responseRow(id, { quant, ok: id + quant !== 'A2Q8' })),
  );
  const folder = writeBundle(join(scratch.home, 'old'), { manifest: { models }, responses });
  await run({ resume: folder });
  expect(warnings.join('\n')).toMatch(/4 answers that do not count.*\n.*Q4, Q8 share the name alpha.*alpha@QUANT/);
  const { scorecard } = await run({ resume: folder });
  const aside = readFileSync(join(folder, 'responses.superseded.jsonl'), 'utf8').trim().split('\n');
  expect(aside.map((line) => JSON.parse(line))).toEqual(responses.slice(0, 4));
  expect(rowsOf(folder).map(({ quant, ok }) => ok && quant)).toEqual(['Q8', 'Q8', 'Q8', 'Q8']);
  expect(scorecard.notices).toContainEqual(expect.objectContaining({ kind: 'quant-clash' }));
});

test('warns of a model that the config leaves short, and completes it once it is added', async () => {
  const { run, scratch, warnings, configure } = await setUp();
  const folder = writeBundle(join(scratch.home, 'old'), { responses: [responseRow('A1', { model: 'beta' })] });
  rmSync(join(folder, 'bundle.json'));
  await run({ resume: folder });
  configure({ models: [{ id: 'alpha' }, { id: 'beta' }] });
  expect(await run({ resume: folder })).toMatchObject({ kept: 5, ok: 8 });
  expect(warnings).toEqual([expect.stringContaining('beta stays short of 3 answers, as the config has no model')]);
});
