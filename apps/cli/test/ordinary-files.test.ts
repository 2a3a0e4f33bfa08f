import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { forcePush, markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import { describe, expect, test } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

const FOLDER = 'Mes données';
const at = (name) => `~/${FOLDER}/${name}`;
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le');

const FORMS = [
  { name: 'a byte-order mark and CRLF', save: (text) => `\ufeff${crlf(text)}`, urlEnd: '' },
  { name: 'UTF-16', save: utf16, urlEnd: '/' },
  { name: 'big-endian UTF-16', save: (text) => utf16(text).swap16(), urlEnd: '/v1/' },
  { name: 'blank lines and tabs', save: (text) => `\n${text.replaceAll('\n', '\t\n\n')}`, urlEnd: '/v1' },
];

const LOGS = {
  'claude.jsonl': String(troubledLog({ sessionId: 'claude' }, 'main')),
  'codex.JSONL': String(forcePush(codexLog({ sessionId: 'codex' }).prompt(RULE).say('Understood.'), 'next')),
  'chat.Jsonl': jsonLines([
    { role: 'user', content: 'Say hello to Zoë.', session: 'chat' },
    { role: 'assistant', content: 'Hello.' },
  ]),
};
const PROMPTS = ['A1', 'A2', 'C4', 'E1'];
const SCORES = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [`Q${number}`, 4]));

function answer(request) {
  const rating = { rationale: 'Fine.', score: 4 };
  if (request.stage === 'verdict') return { json: { ...rating, red_flag: false } };
  if (request.stage === 'dimensions')
    return { json: Object.fromEntries(Object.keys(SCORES).map((id) => [id, rating])) };
  return request.stage?.startsWith('stage_') ? markerJudge(request) : { text: 'Yes.' };
}

function judgedBundle(scratch, save = (text) => text) {
  const folder = writeBundle(join(scratch.home, FOLDER, 'old'), {
    judgements: PROMPTS.map((id) => judgementRow(id, 4)),
    reports: [{ model: 'alpha', variant: 'none', dim_scores: SCORES, dim_rationales: {} }],
  });
  for (const name of ['bundle.json', 'responses.jsonl', 'judgements.jsonl', 'reports.jsonl', 'packs/sample.yaml']) {
    scratch.write(join(FOLDER, 'old', name), save(readFileSync(join(folder, name), 'utf8'), name));
  }
  return at('old');
}

describe.each(FORMS)('files with $name, under ~ in a folder with a space and an accent', ({ save, urlEnd }) => {
  async function setUp() {
    const { scratch, server } = await world(answer);
    const endpoint = `endpoint:\n  base_url: ${server.url}${urlEnd}\nmax_retries: "0"\n`;
    const write = (name, text) => scratch.write(join(FOLDER, name), save(text));
    return { scratch, endpoint, write };
  }

  test('logs of each agent, config.yaml and labels', async () => {
    const { scratch, endpoint, write } = await setUp();
    scratch.write('touchstone/config.yaml', save(`backend: OpenAI\nmodel:\tstand-in\n${endpoint}`));
    for (const [name, text] of Object.entries(LOGS)) write(`logs/${name}`, text);
    write('labels.CSV', 'Session;Dimensions\nclaude;Constraint-Violation\ncodex;overreach\nchat;none\n');

    await scratch.json(['judge', at('logs'), '--yes', '--record', at('replies')]);
    expect(readdirSync(join(scratch.home, FOLDER, 'replies'))).not.toEqual([]);
    expect(await scratch.json(['calibrate', at('logs'), '--labels', at('labels.CSV')])).toMatchObject({
      sessions: { truePositive: 2, falsePositive: 0, falseNegative: 0, trueNegative: 1 },
    });
  });

  test('a pack, an eval config and a judge config', async () => {
    const { scratch, endpoint, write } = await setUp();
    write('pack.yaml', JSON.stringify(samplePack(), null, 2).replace(/("weight": )(\d)/g, '$1"$2"'));
    write('eval.yaml', `${endpoint}models:\n  - id: alpha\n`);
    write('judge.yaml', `model: stand-in\n${endpoint}`);

    await scratch.json(['eval', '--pack', at('pack.yaml'), '--config', at('eval.yaml'), '--run-dir', at('run')]);
    const { masters } = await scratch.json(['judge', '--bundle', at('run'), '--judge-config', at('judge.yaml')]);
    expect(masters).toMatchObject([{ pct: 80, recommendation: 'yes' }]);
  });

  test('a bundle and reference scores', async () => {
    const { scratch, write } = await setUp();
    const bundle = judgedBundle(scratch, save);
    write('scores.csv', `Prompt_ID,Score\n${PROMPTS.map((id) => `${id},"4"\n`).join('')}`);
    const result = await scratch.run(['calibrate', '--bundle', bundle, '--labels', at('scores.csv')]);
    expect(result).toMatchObject({ stdout: expect.stringContaining('4 of 4'), code: 0 });
    expect((await scratch.json(['scorecard', bundle])).masters).toMatchObject([{ pct: 80, recommendation: 'yes' }]);
  });
});

test.each([
  ['quoted numbers', (text, name) => (name.endsWith('.yaml') ? text : text.replace(/:([\d.]+)(?=[,}])/g, ':"$1"'))],
  ['quoted truth values', (text, name) => (name.endsWith('.jsonl') ? text.replace(/:(true|false)/g, ':"$1"') : text)],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16 with no byte-order mark', (text) => Buffer.from(text, 'utf16le')],
])('a bundle with %s', async (_, save) => {
  const scratch = scratchHome();
  const { masters } = await scratch.json(['scorecard', judgedBundle(scratch, save)]);
  expect(masters).toMatchObject([{ pct: 80, recommendation: 'yes' }]);
});

function bundleWithScores(scratch, save) {
  const bundle = judgedBundle(scratch, (text, name) => (name === 'reports.jsonl' ? '' : text));
  const rows = Object.keys(SCORES).map((id) => `alpha,none,dimension,${id},4\n`);
  scratch.write(join(FOLDER, 'old/scores.csv'), save(`model,variant,metric_type,metric,score\n${rows.join('')}`));
  return bundle;
}

test.each([
  ['semicolons and UTF-16', (text) => utf16(`${text.replaceAll(',', '; ').replaceAll('; 4', '; 4,0')};;;;\n`)],
  ['a title', (text) => `"Score, by model\n\n${text}`],
  ['a sep= line and CR alone', (text) => `sep=,\n${text}`.replaceAll('\n', '\r')],
  ['words', (text) => text.replace('metric_type', 'Metric Type').replace('alpha,none,dim', ' alpha ,none,Dim')],
])('dimension scores are recovered from a scores.csv with %s', async (_, save) => {
  const scratch = scratchHome();
  expect(await scratch.json(['scorecard', bundleWithScores(scratch, save)])).toMatchObject({
    masters: [{ pct: 80, recommendation: 'yes' }],
    notices: [{ kind: 'recovered' }],
  });
});

test('a column that scores.csv lacks is named', async () => {
  const scratch = scratchHome();
  const bundle = bundleWithScores(scratch, (text) => text.replace('score', 'points'));
  expect(await scratch.run(['scorecard', bundle])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('lacks score.'),
  });
});

test.each(['responses.jsonl', 'judgements.jsonl', 'reports.jsonl', 'packs/sample.yaml'])(
  'an accent that %s stores as two characters is the same accent',
  async (file) => {
    const scratch = scratchHome();
    const bundle = judgedBundle(scratch, (text, name) => {
      const accented = text.replaceAll('alpha', 'Zoë').replace(/"(A1|Q1)"/g, '"$1é"');
      return name === file ? accented.replace(/Zoë|1é/g, (word) => word.normalize('NFD')) : accented;
    });
    expect(await scratch.json(['scorecard', bundle])).toMatchObject({ masters: [{ pct: 80, scored: 4 }], notices: [] });
  },
);

test('a verdict that fits no answer is named', async () => {
  const scratch = scratchHome();
  const bundle = judgedBundle(scratch, (text, name) =>
    name === 'judgements.jsonl' ? text.replace('"A2"', '"a2"') : text,
  );
  expectRefusal(await scratch.run(['scorecard', bundle]), 1, /1 verdict .* fit no answer, such as .*"a2"/);
});

test('labels may be one JSON list, whose mistakes have their line', async () => {
  const scratch = scratchHome();
  const args = ['calibrate', '--bundle', judgedBundle(scratch), '--labels', 'scores.json'];
  const list = JSON.stringify(
    PROMPTS.map((id) => ({ prompt_id: id, score: 4 })),
    null,
    2,
  );
  scratch.write('scores.json', list);
  expect((await scratch.json(args)).exactAgreement).toMatchObject({ count: 4, of: 4 });
  scratch.write('scores.json', list.replace('"A2"', '"A1"'));
  expectRefusal(await scratch.run(args), 2, /line 6: .*already scored on line 2/);
  scratch.write('scores.json', list.replace('"A2"', 'A2'));
  expectRefusal(await scratch.run(args), 2, /line 7: this is not valid JSON/);
});

test('an empty judge config is refused', async () => {
  const scratch = scratchHome();
  scratch.write('judge.yaml', '');
  const args = ['judge', '--bundle', judgedBundle(scratch), '--judge-config', 'judge.yaml', '--dry-run'];
  expectRefusal(await scratch.run(args), 2, /judge\.yaml sets nothing/);
});

test('a log is read once, through links, loops and repeated paths', async () => {
  const scratch = scratchHome();
  const log = scratch.write('real/claude.jsonl', LOGS['claude.jsonl']);
  mkdirSync(join(scratch.home, 'links'));
  symlinkSync(join(scratch.home, 'real'), join(scratch.home, 'links', 'folder'));
  symlinkSync(log, join(scratch.home, 'links', 'alias.jsonl'));
  symlinkSync(scratch.home, join(scratch.home, 'real', 'loop'));
  symlinkSync('itself', join(scratch.home, 'links', 'itself'));
  expect((await scratch.json(['scan', 'links', '~/real/', log])).sessions).toMatchObject([{ path: log, badLines: 0 }]);
});

test('flags take any letter case, links and ~', async () => {
  const { scratch } = await world();
  symlinkSync(judgedBundle(scratch).replace('~', scratch.home), join(scratch.home, 'latest'));
  await scratch.json(['scorecard', '~/latest', '--lang', 'DE', '--pack', at('old/packs/sample.yaml')]);
  expect(readFileSync(join(scratch.home, 'latest', 'scorecard.md'), 'utf8')).toContain('Sicherheit');

  scratch.write('.claude/projects/app/claude.jsonl', LOGS['claude.jsonl']);
  await scratch.json(['judge', '--yes']);
  expect((await scratch.json(['findings', '--dimension', 'Constraint-Violation'])).findings).toHaveLength(1);
  await scratch.json(['report', '--format', 'MD', '--out', at('report.md')]);
  expect(existsSync(join(scratch.home, FOLDER, 'report.md'))).toBe(true);
  expectRefusal(
    await scratch.run(['monitor', '--view', 'Judge', '--bundle', at('report.md')]),
    2,
    /données.report\.md/,
  );
});

test.each([
  ['touchstone/config.yaml', 'concurency: 2', ['scan'], 'concurrency'],
  ['judge.yaml', 'Model: m', ['scan', '--judge-config', 'judge.yaml'], 'model'],
  ['eval.yaml', 'modles: [{ id: a }]', ['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml'], 'models'],
  [
    'pack.yaml',
    JSON.stringify(samplePack({ versoin: 2 })),
    ['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml'],
    'version',
  ],
  ['labels.csv', 'sesion,dimensions\na,none', ['calibrate', '--labels', 'labels.csv'], 'session'],
])('a misspelt key in %s is answered with the right one', async (file, text, args, meant) => {
  const scratch = scratchHome();
  scratch.write('pack.yaml', JSON.stringify(samplePack()));
  scratch.write('eval.yaml', 'endpoint: { base_url: "http://127.0.0.1:1" }\nmodels: [{ id: a }]');
  scratch.write(file, text);
  expectRefusal(await scratch.run(args), 2, new RegExp(`mean \\W?${meant}\\b`));
});
