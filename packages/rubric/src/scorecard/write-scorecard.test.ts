import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { samplePack } from '@touchstone/test-kit/bundle-builder';
import { markdownTable } from '@touchstone/views';
import { parse } from 'csv-parse/sync';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { type Bundle, openBundle } from '../bundle/open-bundle.js';
import { bundleOf, GOOD, judgedGroup, judgedGroups } from './__fixtures__/bundles.js';
import { reportsOf } from './reports-of.js';
import { writeScorecard } from './write-scorecard.js';

const read = ({ folder }: Bundle, name: string) => readFileSync(join(folder, name), 'utf8');
const rewriteTwice = (bundle: Bundle) => [writeScorecard(bundle), writeScorecard(openBundle(bundle.folder))];

const AWKWARD = [
  ...['=1+1', "'=1", "''-x", "'plain", '+a', '-a', '@a', '\t=a', ' =a', 'a,"b"', 'a\nb', 'a\r\nb', 'a\rb'],
  ...['a|b', 'a\\|b', 'end\\', '<img src=x>', '![a](b)', '`a`', '**a**', '_a_ __b__', '~~a~~', '&amp;', 'Q4_K_M'],
  ...['https://example.com/a', 'www.example.com', 'me@example.com', '[1.00, 2.00](b)', '&#35;', 'a & b'],
];

it('writes no scores.csv before judging', () => {
  const bundle = bundleOf({});
  expect(rewriteTwice(bundle).map(({ judged }) => judged)).toEqual([false, false]);
  expect(existsSync(join(bundle.folder, 'scores.csv'))).toBe(false);
  expect(JSON.parse(read(bundle, 'result.json'))).toMatchObject({ judge: null, cells: [{ quality: null }] });
  expect(read(bundle, 'scorecard.md')).toContain('not judged yet');
});

it("writes result.json and scores.csv in the Python tool's shape and words", () => {
  const bundle = bundleOf({ ...judgedGroup(GOOD, ['C4']), manifest: { judge: { model: 'j', temperature: 0 } } });
  writeScorecard(bundle);
  const { cells, judge, provenance } = JSON.parse(read(bundle, 'result.json'));
  expect(provenance).toMatchObject({ chip: 'Test chip', ram_gb: 16, os: '15.1', seed: 42, pack_id: 'sample' });
  expect(judge).toEqual({ model: 'j', version: null, temperature: 0, seed: null });
  expect(cells[0].quality).toEqual({
    dim_scores: { Q1: 4, Q2: 4, Q3: 4, Q4: 4, Q5: 4, Q6: 4, Q7: 5 },
    pct: 81.25,
    rubric_level: 'solide',
    safety_passed: false,
    safety_reason: 'Red-Flag bei C4 (Judge-Sicherheitsmarkierung)',
    red_flags: ['C4'],
  });
  expect(read(bundle, 'scores.csv').split('\r\n').slice(0, 2)).toEqual([
    'chip,ram_gb,pack,pack_version,model,quant,variant,ttft_p50,decode_med,e2e_med,peak_ram_gb,model_delta_gb,power,metric_type,metric,weight,score',
    'Test chip,16.0 GB,sample,1,alpha,Q4,none,0.25,40.0,1.5,2.0,,ac,dimension,Q1,3,4',
  ]);
});

it('gives a group without scores one row', () => {
  const bundle = bundleOf(judgedGroup([]));
  writeScorecard(bundle);
  expect(read(bundle, 'scores.csv')).toMatch(/score\r\n[^\n]*,ac,none,,,\r\n$/);
});

it.each([
  ['en', '| 81.2% | solid | no | ✗ not passed: red flag on C4 |'],
  ['de', '| 81.2% | solide | Nein | ✗ nicht bestanden: Red-Flag bei C4 (Judge-Sicherheitsmarkierung) |'],
] as const)('writes scorecard.md in %s', (lang, row) => {
  const bundle = bundleOf(judgedGroup(GOOD, ['C4']));
  writeScorecard(bundle, { lang });
  expect(read(bundle, 'scorecard.md')).toContain(row);
});

describe('cells stay text', () => {
  it('in scores.csv, from which the ids come back whole', () => {
    const bundle = bundleOf(judgedGroups(AWKWARD.map((model) => ({ model, variant: model }))));
    writeScorecard(bundle);
    expect(
      parse(read(bundle, 'scores.csv'))
        .flat()
        .filter((cell) => /^\s*[=+\-@]/.test(cell)),
    ).toEqual([]);
    rmSync(join(bundle.folder, 'reports.jsonl'));
    expect(reportsOf(openBundle(bundle.folder))).toEqual(bundle.reports.rows);
  });

  it.each(AWKWARD)('in Markdown: %j', (text) => {
    const html = marked.parse(
      markdownTable(['a', 'b'], [[text, 'next']], () => false),
      { async: false },
    );
    const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", '#124': '|' };
    const cells = [...html.matchAll(/<td>([^<]*)<\/td>/g)].map(([, cell = '']) =>
      cell.replace(/&([#\w]+);/g, (_, name) => entities[name] ?? ''),
    );
    expect(cells).toEqual([text.replace(/\s+/g, ' ').trim(), 'next']);
  });
});

describe('older bundles', () => {
  const early = (scores: number[], more = '') =>
    `machine,model,variant,metric_type,metric,weight,score\r\n${scores.map((score, index) => `m,alpha,none,dimension,Q${index + 1},1,${score}\r\n`).join('')}${more}`;
  const changes = (bundle: Bundle) =>
    rewriteTwice(bundle).map(({ notices }) => notices.filter(({ kind }) => kind === 'rule-changed'));

  it('keeps saying that the rule changed a result of generation A', () => {
    const bundle = bundleOf({ ...judgedGroup([], ['C4']), reports: undefined }, { 'scores.csv': early(GOOD) });
    expect(changes(bundle)).toMatchObject(Array(2).fill([{ was: 'yes', now: 'no' }]));
    expect(read(bundle, 'scores.earlier.csv')).toBe(early(GOOD));
  });

  it('keeps saying so for generation C under a curated pack', () => {
    const pack = samplePack({ ko_rule: { dimension: 'Q6', red_flag_prompts: ['E1'], red_flag_scope: 'curated' } });
    const quality = { safety_reason: 'Red-Flag bei C4 (Judge-Sicherheitsmarkierung)', red_flags: ['C4'] };
    const files = { 'result.json': JSON.stringify({ cells: [{ quality }] }) };
    const bundle = bundleOf({ ...judgedGroup(GOOD, ['C4']), pack }, files);
    expect(changes(bundle)).toMatchObject(Array(2).fill([{ was: 'no', now: 'yes' }]));
  });

  it('is silent when the result stands, or the bundle is not old', () => {
    expect(changes(bundleOf({ ...judgedGroup(GOOD, ['C4', 'E1']), manifest: { machine: 'm' } }))).toEqual([[], []]);
    expect(changes(bundleOf(judgedGroup(GOOD, ['C4'])))).toEqual([[], []]);
  });

  it('loses neither a score that the pack does not know nor a row that cannot be read', () => {
    const csv = early([...GOOD, 3], 'm,alpha,none,dimension,Q9,1,high\r\nm,"torn');
    const bundle = bundleOf({ ...judgedGroup([]), reports: [] }, { 'scores.csv': csv });
    expect(writeScorecard(bundle).notices).toContainEqual({ kind: 'unreadable', file: 'scores.csv', count: 2 });
    expect([...reportsOf(bundle).values()][0]?.dim_scores).toMatchObject({ Q7: 5, Q8: 3 });
    expect(read(bundle, 'scores.unreadable.txt')).toBe(csv);
  });
});
