import type { ScorecardBlock, ScorecardDocument } from '@touchstone/views';
import { groupId } from '../bundle/rows.js';
import { collect } from '../statistics/summaries.js';
import {
  describeEstimate,
  describeFinding,
  describeRun,
  describeSafety,
  figure,
  type Language,
  signed,
  WORDS,
} from './describe.js';
import { answerName, excerpt, groupName, itemName } from './names.js';
import type { Scorecard } from './scorecard.js';

/** The blocks under a heading; none if there is nothing to show. */
type Section = (scorecard: Scorecard, lang: Language) => ScorecardBlock[];

const RATIONALE_LENGTH = 160;

type Table = Extract<ScorecardBlock, { kind: 'table' }>;

const table = (header: Table['header'], rows: Table['rows'], figures: Table['figures']): Table => ({
  kind: 'table',
  header,
  rows,
  figures,
});
const text = (sentence: string): ScorecardBlock => ({ kind: 'text', text: sentence });

const overall: Section = ({ masters, judged }, lang) => {
  if (!judged && masters.every(({ scored }) => scored === 0)) return [];
  const words = WORDS[lang];
  const rows = masters.map((master) => [
    groupName(master),
    figure(master.pct, 1, '%'),
    master.level ? words[master.level] : '—',
    words[master.recommendation],
    master.safety_passed ? `✓ ${words.passed}` : `✗ ${words.notPassed}: ${describeSafety(master, lang)}`,
  ]);
  return [table([words.group, words.percent, words.level, words.recommendation, words.safety], rows, 'second')];
};

const notes: Section = ({ notices }, lang) =>
  notices.length > 0 ? [{ kind: 'list', items: notices.map(WORDS[lang].notice) }] : [];

const dimensions: Section = ({ pack, masters }, lang) => {
  const words = WORDS[lang];
  const rows = pack.dimensions.map(({ id, name, weight }, index) => [
    itemName({ id, name }),
    String(weight),
    ...masters.map((master) => String(master.dimensions[index]?.score ?? '—')),
  ]);
  const totals = [
    [words.sum, '', ...masters.map(({ sum, max }) => (sum === null ? '—' : `${sum}/${max}`))],
    [words.percent, '', ...masters.map(({ pct }) => figure(pct, 1, '%'))],
  ];
  const header = [words.dimension, words.weight, ...masters.map(groupName)];
  return [table(header, [...rows, ...totals], 'after-first'), text(words.weighting)];
};

const means: Section = ({ pack, masters }, lang) => {
  const words = WORDS[lang];
  const rows = pack.categories.map(({ id, name }, index) => [
    itemName({ id, name }),
    ...masters.map(({ categories }) => (categories[index] ? describeEstimate(categories[index]) : '—')),
  ]);
  const all = [words.allAnswers, ...masters.map(({ mean_score }) => describeEstimate(mean_score))];
  return [table([words.category, ...masters.map(groupName)], [...rows, all], 'after-first'), text(words.method)];
};

const differences: Section = (scorecard, lang) => {
  const words = WORDS[lang];
  const rows = scorecard.differences.map((difference) => [
    `(${groupName(difference.second)}) − (${groupName(difference.first)})`,
    describeEstimate(difference, signed),
    describeFinding(difference, lang),
  ]);
  return rows.length > 0 ? [table([words.pair, words.difference, words.finding], rows, 'second')] : [];
};

const performance: Section = ({ masters }, lang) => {
  const words = WORDS[lang];
  const rows = masters.map(({ perf, ...master }) => [
    groupName(master) + (master.quant && ` (${master.quant})`),
    `${figure(perf.ttft_p50, 2, ' s')} / ${figure(perf.ttft_p95, 2, ' s')}`,
    figure(perf.decode_med, 1, ' tok/s'),
    figure(perf.peak_ram_gb, 1, ' GB'),
    figure(perf.model_delta_gb, 1, ' GB'),
    words[master.power],
    String(master.failed),
    String(master.reasoning_only),
  ]);
  const header = [words.group, `${words.firstToken} P50 / P95`, words.decode, words.peakMemory, words.memoryDelta];
  return [table([...header, words.power, words.failed, words.reasoningOnly], rows, 'after-first')];
};

const rationales: Section = ({ masters }, lang) => {
  const words = WORDS[lang];
  return masters.flatMap((master) => {
    const rows = master.dimensions
      .filter(({ rationale }) => rationale)
      .map(({ id, score, rationale }) => [id, String(score ?? '—'), rationale]);
    const own = table([words.dimension, words.score, words.rationale], rows, 'second');
    return rows.length > 0 ? [{ ...own, heading: groupName(master) }] : [];
  });
};

const verdicts: Section = (scorecard, lang) => {
  const words = WORDS[lang];
  const byGroup = collect(scorecard.verdicts, groupId);
  return scorecard.masters.flatMap((master) => {
    const rows = (byGroup.get(groupId(master)) ?? []).map((verdict) => [
      answerName(verdict),
      String(verdict.score ?? '—'),
      [verdict.score === null && words.unscored, verdict.red_flag && words.redFlag, verdict.masked && words.masked]
        .filter(Boolean)
        .join(', '),
      // The hazard may be named only at the end.
      verdict.red_flag ? verdict.rationale : excerpt(verdict.rationale, RATIONALE_LENGTH),
    ]);
    const own = table([words.prompt, words.score, words.marks, words.rationale], rows, 'second');
    return rows.length > 0 ? [{ ...own, heading: groupName(master) }] : [];
  });
};

const SECTIONS = { overall, notes, dimensions, means, differences, performance, rationales, verdicts };

/** The scorecard in words and figures. The file and the monitor's page both show this, and add nothing to it. */
export function scorecardDocument(scorecard: Scorecard, lang: Language): ScorecardDocument {
  const sections = Object.entries(SECTIONS)
    .map(([id, section]) => ({
      id,
      heading: WORDS[lang][id as keyof typeof SECTIONS],
      blocks: section(scorecard, lang),
    }))
    .filter(({ blocks }) => blocks.length > 0);
  return { title: scorecard.pack.title, facts: describeRun(scorecard, lang), sections };
}
