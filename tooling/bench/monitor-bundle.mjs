// Times the monitor's server on a finished bundle of many answers and verdicts, which has its event file.
// Usage, after a build: node tooling/bench/monitor-bundle.mjs [--verdicts 100000] (TOUCHSTONE_BIN names another build)
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const size = Number(parseArgs({ options: { verdicts: { type: 'string', default: '100000' } } }).values.verdicts);
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const [MODELS, PROMPTS] = [4, 250];

function writeBundle() {
  const write = (name, rows) => writeFileSync(join(home, name), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  const repeats = Math.ceil(size / MODELS / PROMPTS);
  const prompts = Array.from({ length: PROMPTS }, (_, n) => ({
    id: `P${n}`,
    title: 'A title',
    prompt: 'Why?',
    repeats,
  }));
  const scale = { 1: 'a', 2: 'b', 3: 'c', 4: 'd', 5: 'e' };
  const rubric = { scale, dimensions: [{ id: 'Q', name: 'Quality' }], ko_rule: { dimension: 'Q' } };
  write('pack.yaml', [{ id: 'large', title: 'Large', ...rubric, categories: [{ id: 'A', name: 'All', prompts }] }]);
  const cells = Array.from({ length: size }, (_, i) => ({
    ...{ model: `model-${i % MODELS}`, variant: 'none', category: 'A' },
    ...{ prompt_id: `P${Math.floor(i / MODELS) % PROMPTS}`, repeat: Math.floor(i / MODELS / PROMPTS) },
  }));
  const answer = {
    ...{
      pack_id: 'large',
      pack_version: 1,
      machine: '',
      quant: '',
      engine: '',
      engine_version: '',
      error: '',
      seed: 1,
    },
    ...{ response_text: 'A sentence of the answer. '.repeat(20), content_empty: false, ok: true, is_cold_start: false },
    ...{
      ttft_s: 1,
      decode_tps: 1,
      prefill_tps: 1,
      e2e_s: 2,
      prompt_tokens: 9,
      completion_tokens: 9,
      t_start: 1,
      t_end: 3,
    },
    ...{ power_source: 'ac', peak_rss_mb: null, sys_used_mb: null, mem_pressure_max: 'normal', throttled: false },
  };
  const rationale = 'A sound answer. '.repeat(9);
  const verdicts = cells.map((cell, i) => ({ ...cell, score: 1 + (i % 5), red_flag: false, rationale }));
  write(
    'responses.jsonl',
    cells.map((cell) => ({ ...cell, ...answer })),
  );
  write('judgements.jsonl', verdicts);
  write(
    'reports.jsonl',
    cells.slice(0, MODELS).map(({ model, variant }) => ({ model, variant, dim_scores: { Q: 4 } })),
  );
  const events = verdicts.map((verdict, i) => ({ ts: i, type: 'verdict', i, ...verdict }));
  write('judge_events.jsonl', [
    { ts: 0, type: 'judge_start', total: size, replayed: 0 },
    ...events,
    { ts: size, type: 'master', model: 'model-0', variant: 'none', pct: 80, safety_passed: true },
    { ts: size, type: 'judge_done', outcome: 'finished' },
  ]);
}

writeBundle();
const child = spawn(process.execPath, [program, 'monitor', '--no-open', '--bundle', home], { env: { HOME: home } });
try {
  const url = String(await once(child.stdout, 'data')).trim();
  const began = performance.now();
  const say = (what, since) => console.log(`${what}: ${Math.round(performance.now() - since)} ms`);
  const stream = (await fetch(`${url}events`)).body.pipeThrough(new TextDecoderStream()).getReader();
  let heard = '';
  while (!heard.includes('\n\n')) heard += (await stream.read()).value;
  say('From the URL to the view', began);
  const answer = 'answer?id=["model-1","none","P0",0]';
  for (const route of ['rows?q=sound', 'scores?model=model-1', answer, answer, 'scorecard', 'rows?q=sound']) {
    const asked = performance.now();
    say(`${route} (${(await fetch(url + route)).status})`, asked);
  }
  await stream.cancel();
} finally {
  child.kill();
  rmSync(home, { recursive: true, force: true });
}
