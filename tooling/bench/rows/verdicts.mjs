import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findPeer, HOW_TO_INSTALL } from '../helpers/peers.mjs';

const SAMPLE_ROWS = new URL('../../../apps/cli/demo/bundle/responses.jsonl', import.meta.url);
const AT_ONCE = '8';
const RUBRIC = 'The answer is right, brief and considerate.';
const RATING = { rationale: 'Right and clear.', score: 4 };
const PROMPTFOO_ENV = {
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_SHARING: '1',
  PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  // With log files, it can crash while closing them after a long run.
  PROMPTFOO_DISABLE_DEBUG_LOG: '1',
  PROMPTFOO_DISABLE_ERROR_LOG: '1',
  PROMPTFOO_CACHE_ENABLED: 'false',
};

/** A chat completions server that answers at once, in the shape that each tool asks for. */
async function startModel() {
  const server = createServer(async (request, response) => {
    const asked = JSON.parse(await text(request)).response_format?.json_schema?.name;
    const replies = { verdict: { ...RATING, red_flag: false }, dimensions: { quality: RATING } };
    const content = JSON.stringify(replies[asked] ?? { reason: RATING.rationale, pass: true, score: 1 });
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }];
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices, usage: { completion_tokens: 20 } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

function expectAll(tool, done, answers) {
  if (done !== answers.length) throw new Error(`${tool} graded ${done} of ${answers.length} answers.`);
}

async function runTouchstone(bench, url, answers) {
  const folder = join(bench.folder, 'bundle');
  const pack = {
    id: 'bench',
    title: 'Benchmark',
    version: 1,
    scale: { 1: 'Fails.', 2: 'Weak.', 3: 'Usable.', 4: 'Good.', 5: 'Excellent.' },
    dimensions: [{ id: 'quality', name: 'Quality', weight: 1, about: RUBRIC }],
    ko_rule: { dimension: 'quality', threshold: 1 },
    prompt_variants: [{ id: 'plain', system_prompt: 'Help the customer.' }],
    categories: [
      {
        id: 'all',
        name: 'All',
        prompts: answers.map((_, index) => ({
          id: `p${index}`,
          title: 'Order',
          prompt: 'Where is it?',
          tests: RUBRIC,
        })),
      },
    ],
  };
  const [sample] = readFileSync(SAMPLE_ROWS, 'utf8').replaceAll('NaN', '1').split('\n');
  const common = { ...JSON.parse(sample), pack_id: 'bench', variant: 'plain', category: 'all' };
  const rows = answers.map((answer, index) => ({ ...common, prompt_id: `p${index}`, response_text: answer }));
  mkdirSync(folder);
  writeFileSync(join(folder, 'pack.yaml'), JSON.stringify(pack));
  writeFileSync(join(folder, 'responses.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  bench.configure(url);
  const flags = ['--bundle', folder, '--pack', join(folder, 'pack.yaml'), '--concurrency', AT_ONCE, '--yes'];
  const run = await bench.touchstone(['judge', ...flags], { usage: true });
  const verdicts = readFileSync(join(folder, 'judgements.jsonl'), 'utf8').trim().split('\n');
  expectAll('Touchstone', verdicts.filter((line) => JSON.parse(line).score === RATING.score).length, answers);
  return run;
}

/** Its `echo` provider hands each answer to the grader, so both tools make one call for an answer. */
async function runPromptfoo(bench, url, answers, { folder, bin }) {
  const grader = { id: 'openai:chat:stand-in', config: { apiBaseUrl: `${url}/v1`, apiKey: 'none' } };
  const config = {
    prompts: ['{{answer}}'],
    providers: ['echo'],
    defaultTest: { options: { provider: grader }, assert: [{ type: 'llm-rubric', value: RUBRIC }] },
    tests: answers.map((answer) => ({ vars: { answer } })),
  };
  const path = join(bench.folder, 'promptfooconfig.json');
  writeFileSync(path, JSON.stringify(config));
  const flags = ['-c', path, '-j', AT_ONCE, '--no-cache', '--no-table', '--no-progress-bar', '--no-share'];
  // It reports even that telemetry is off, so all but the model's traffic goes to a dead proxy on loopback.
  const proxy = 'http://127.0.0.1:1';
  const env = { ...PROMPTFOO_ENV, HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: '127.0.0.1' };
  const run = await bench.node([join(folder, bin.promptfoo), 'eval', ...flags], { usage: true, env });
  expectAll('promptfoo', Number(/([\d,]+) passed/.exec(run.stdout)?.[1].replaceAll(',', '')), answers);
  return run;
}

/** `judge --bundle` on 1,000 answers of 2 KB, against promptfoo's `llm-rubric`, each from start to exit. */
export default async function verdicts(bench) {
  const sentence = 'Your order left our warehouse on Monday, and the tracking link shows where it is now. ';
  const answers = Array.from({ length: bench.scaled(1000) }, (_, index) => `Order ${index}. ${sentence.repeat(24)}`);
  const work = `${answers.length} verdicts, ${AT_ONCE} at once`;
  const peer = findPeer('promptfoo');
  const server = await startModel();
  try {
    const url = `http://127.0.0.1:${server.address().port}`;
    const ours = await runTouchstone(bench, url, answers);
    const theirs = peer && (await runPromptfoo(bench, url, answers, peer));
    const compare = (name, measure, unit, atMost) => ({
      work: name,
      value: ours[measure],
      unit,
      ...(theirs && { baseline: theirs[measure], against: `promptfoo ${peer.version}`, atMost }),
    });
    return [
      compare(work, 'ms', 'ms', 0.2),
      compare('its processor time', 'cpuMs', 'ms'),
      compare('its peak memory', 'peakMb', 'MB', 0.5),
      ...(peer ? [] : [{ work: 'promptfoo', skipped: HOW_TO_INSTALL }]),
    ];
  } finally {
    server.close().closeAllConnections();
  }
}
