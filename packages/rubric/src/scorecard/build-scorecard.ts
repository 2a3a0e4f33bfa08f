import type { Bundle } from '../bundle/open-bundle.js';
import { cellId, type Judgement } from '../bundle/rows.js';
import { pairedDifference } from '../statistics/estimate.js';
import { mean } from '../statistics/summaries.js';
import { buildMaster } from './build-master.js';
import { earlierScope } from './earlier-rule.js';
import { type GroupRows, groupRows, scoresByPrompt } from './group-rows.js';
import { fileNotices, groupNotices, judgesOf, originNotices, packNotices } from './notices.js';
import { readScores } from './reports-of.js';
import type { GroupDifference, Notice, Scorecard, Verdict } from './scorecard.js';

/** Eight groups make 28 pairs. */
const MOST_GROUPS_PAIRED = 8;

/** Compares every two scored groups or, when there are many, each with the one that has the highest mean. */
function groupDifferences(groups: readonly GroupRows[]): { differences: GroupDifference[]; notices: Notice[] } {
  const sides = groups.flatMap(({ group, judgements }) => {
    const scores = scoresByPrompt(judgements);
    const average = mean([...scores.values()].flat());
    return average === null ? [] : [{ group, scores, average }];
  });
  const leader = sides.length > MOST_GROUPS_PAIRED ? sides.toSorted((a, b) => b.average - a.average)[0] : undefined;
  const pairs = leader
    ? sides.filter((side) => side !== leader).map((side) => [leader, side] as const)
    : sides.flatMap((first, index) => sides.slice(index + 1).map((second) => [first, second] as const));
  return {
    differences: pairs.map(([a, b]) => ({ first: a.group, second: b.group, ...pairedDifference(a.scores, b.scores) })),
    notices: leader ? [{ kind: 'pairs-bounded', leader: leader.group }] : [],
  };
}

function hostText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function toVerdict(bundle: Bundle, judgement: Judgement): Verdict {
  const { model, variant, prompt_id, repeat, unscored, score, red_flag, rationale } = judgement;
  const masked = bundle.notes.rows.get(cellId(judgement))?.masked ?? false;
  const outcome = unscored ? { score: null, red_flag: false } : { score, red_flag };
  return { model, variant, prompt_id, repeat, ...outcome, rationale, masked };
}

/** Works out a bundle's scorecard. It calls no model and writes nothing. */
export function buildScorecard(bundle: Bundle): Scorecard {
  const { manifest, responses, judgements, reports } = bundle;
  const { pack } = bundle.pack;
  const groups = [...groupRows(bundle).values()];
  const results = groups.map((rows) => ({ rows, master: buildMaster(pack, rows) }));
  const masters = results.map(({ master }) => master);
  const scores = readScores(bundle);
  const earlier = earlierScope(bundle);
  const paired = groupDifferences(groups);
  const hasEveryVerdict = responses.rows.size > 0 && [...responses.rows.keys()].every((id) => judgements.rows.has(id));
  const judged = scores !== undefined || reports.rows.size > 0 || hasEveryVerdict;
  const state: Notice[] = groups.length > 0 && judged ? [] : [{ kind: groups.length ? 'not-judged' : 'no-answers' }];
  const { chip, ram_gb, os, macos } = manifest.host ?? {};
  return {
    bundle: bundle.folder,
    pack: {
      id: pack.id,
      title: pack.title,
      version: pack.version,
      dimensions: pack.dimensions.map(({ id, name, weight }) => ({ id, name, weight })),
      categories: pack.categories.map(({ id, name }) => ({ id, name })),
    },
    date: manifest.date ?? '',
    host: { chip: hostText(chip), ram_gb: hostText(ram_gb), os: hostText(os ?? macos) },
    judged,
    judges: judgesOf(bundle),
    masters,
    differences: paired.differences,
    notices: [
      ...state,
      ...results.flatMap(({ rows, master }) => groupNotices(pack, rows, master, earlier)),
      ...originNotices(bundle),
      ...packNotices(bundle, masters),
      ...fileNotices(bundle, groups.length, scores),
      ...paired.notices,
    ],
    verdicts: groups.flatMap((rows) => rows.judgements.map((judgement) => toVerdict(bundle, judgement))),
  };
}
