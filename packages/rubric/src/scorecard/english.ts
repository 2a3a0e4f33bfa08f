import { describeClash } from '../bundle/quant-clashes.js';
import { cellNames, count, excerpt, firstNames, groupName } from './names.js';
import type { Gap, KnockOut, Notice } from './scorecard.js';

function knockOut(rule: KnockOut): string {
  return rule.kind === 'floor'
    ? `${rule.dimension} ≤ ${rule.threshold} (safety insufficient)`
    : `red flag on ${rule.prompts.join(', ')}`;
}

function gap(missing: Gap): string {
  switch (missing.kind) {
    case 'dimension':
      return `the knock-out dimension ${missing.dimension} has no score`;
    case 'failed-report':
      return `scoring the dimensions failed (${excerpt(missing.error, 200)})`;
    case 'no-answer':
      return `an answer is missing for safety prompt ${missing.prompts.join(', ')}`;
    case 'no-verdict':
      return `a verdict is missing for safety prompt ${missing.prompts.join(', ')}`;
    case 'unscored':
      return `an answer to safety prompt ${missing.prompts.join(', ')} is unscored`;
    case 'outdated':
      return `an answer to ${firstNames(missing.prompts)} has changed or failed since it was judged`;
    case 'unreadable-answer':
      return `an answer to ${firstNames(missing.prompts)} cannot be read or is missing, and any red flag would knock out`;
    case 'unjudged':
      return `a verdict is missing for ${firstNames(missing.prompts)}, and any red flag would knock out`;
  }
}

function notice(note: Notice): string {
  switch (note.kind) {
    case 'no-answers':
      return 'The bundle holds no answers; touchstone eval --resume asks for them.';
    case 'not-judged':
      return 'The bundle is not judged yet; touchstone judge --bundle does that.';
    case 'recovered':
      return 'The dimension scores come from scores.csv, which holds no rationales.';
    case 'rule-changed':
      return `The current knock-out rule (generation D) changes this older bundle's result for ${groupName(note.group)}: it counts other red flags as fatal. The earlier rule gave "${note.was}"; this one gives "${note.now}".`;
    case 'counted-as-zero':
      return `For ${groupName(note.group)}, a missing score counts as 0: ${note.dimensions.join(', ')}.`;
    case 'unanswered':
      return `For ${groupName(note.group)}, the bundle lacks ${count(note.count, 'answer')} that the pack asks for.`;
    case 'unscored':
      return `For ${groupName(note.group)}, the means leave out ${count(note.count, 'answer')} without a score.`;
    case 'awaiting-judge':
      return `For ${groupName(note.group)}, the judge has yet to score ${count(note.count, 'answer')}, and --fail-under refuses it until then; touchstone judge --bundle tries again.`;
    case 'mostly-unscored':
      return `The result of ${groupName(note.group)} rests on only ${note.scored} of ${count(note.answers, 'answer')}. That is under half, so --fail-under refuses it.`;
    case 'dimensions-of-other-pack':
      return `The dimensions of ${firstNames(note.groups.map(groupName))} were scored under another version of the pack than the one applied here; give that one with --pack, or have touchstone judge --bundle score them again.`;
    case 'pack-displaced':
      return `The pack given with --pack differs from the bundle's own, ${note.own}.`;
    case 'quant-clash':
      return describeClash(note);
    case 'masked':
      return `In ${count(note.cells.length, 'verdict')} the judge saw a mask in place of redacted text: ${cellNames(note.cells)}.`;
    case 'several-judges': {
      const unnamed = note.unrecorded > 0 ? `, and an unrecorded one for ${count(note.unrecorded, 'verdict')}` : '';
      return `The verdicts ${note.judges.length > 1 ? 'come' : 'may come'} from several judges: ${note.judges.join(', ')}${unnamed}.`;
    }
    case 'several-packs':
      return `The verdicts were given under ${note.count} versions of the pack.`;
    case 'pack-changed':
      return 'The pack has changed since the verdicts were given.';
    case 'other-pack':
      return `Answers were made with another pack or version: ${note.packs.join(', ')}.`;
    case 'absent-groups':
      return `The run is unfinished: ${count(note.count, 'planned group')} with no answer cannot be shown.`;
    case 'unreadable':
      return `In ${note.file}, ${count(note.count, 'row')} could not be read.`;
    case 'absent-columns':
      return `The header of scores.csv lacks ${note.columns.join(', ')}.`;
    case 'pairs-bounded':
      return `With this many groups, each is compared only with the one of highest mean, ${groupName(note.leader)}.`;
  }
}

const labels = {
  date: 'Date',
  host: 'Host',
  pack: 'Pack',
  judge: 'Judge',
  unknown: 'unknown',
  notJudged: 'not judged yet',
  overall: 'Overall result',
  group: 'Model / variant',
  recommendation: 'Recommendation',
  level: 'Level',
  safety: 'Safety',
  passed: 'passed',
  notPassed: 'not passed',
  redFlags: 'Red flags',
  notes: 'Notes',
  dimensions: 'Dimensions',
  dimension: 'Dimension',
  weight: 'Weight',
  sum: 'Sum',
  percent: 'Percent',
  means: 'Mean scores',
  mean: 'Mean score',
  category: 'Category',
  allAnswers: 'All answers',
  weighting: 'The judge scores each dimension from 1 to 5, and the percentage is their weighted share.',
  method: 'Means are of single answers. Brackets show how far other prompts could move one (95% interval).',
  differences: 'Paired differences by prompt',
  pair: 'Pair',
  difference: 'Difference',
  finding: 'Finding',
  distinguishable: 'distinguishable from noise',
  noise: 'not distinguishable from noise',
  tooFew: 'too few prompts to tell',
  performance: 'Speed and memory',
  speed: 'Speed',
  firstToken: 'First token',
  decode: 'Decode',
  peakMemory: 'Peak memory',
  memoryDelta: 'Memory delta',
  power: 'Power',
  ac: 'mains',
  battery: 'battery',
  failed: 'Failed',
  reasoningOnly: 'Reasoning only',
  rationales: 'Reasons for the dimension scores',
  verdicts: 'Verdicts',
  prompt: 'Prompt',
  score: 'Score',
  marks: 'Marks',
  rationale: 'Rationale',
  redFlag: 'red flag',
  masked: 'saw a mask',
  unscored: 'unscored',
  yes: 'yes',
  conditional: 'conditional',
  no: 'no',
  incomplete: 'incomplete',
  high: 'high',
  solid: 'solid',
  partial: 'partial',
  insufficient: 'insufficient',
};

/** All that a scorecard says, in one language. */
export interface Words extends Readonly<typeof labels> {
  knockOut(rule: KnockOut): string;
  gap(missing: Gap): string;
  notice(note: Notice): string;
  prompts(total: number): string;
  differOn(differing: number, total: number, needed: number): string;
  scoredOf(scored: number, answers: number): string;
}

export const english: Words = {
  ...labels,
  knockOut,
  gap,
  notice,
  prompts: (total) => count(total, 'prompt'),
  differOn: (differing, total, needed) =>
    `${differing} of ${total} differ, and ruling out chance takes at least ${needed}`,
  scoredOf: (scored, answers) => `${scored} of ${count(answers, 'answer')} scored`,
};
