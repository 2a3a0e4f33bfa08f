import { basename } from 'node:path';
import { FILES } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { quantClashes } from '../bundle/quant-clashes.js';
import { cellId, cellOf, groupId, type Note } from '../bundle/rows.js';
import { recordedBases } from '../judging/plan/dimension-basis.js';
import { ruleVerdict } from '../judging/requests/verdict-request.js';
import { answersPerGroup, type Pack, promptsOf } from '../pack/load-pack.js';
import { recommend, weigh } from './build-master.js';
import { type GroupRows, scoredOnly } from './group-rows.js';
import type { ScoresFile } from './reports-of.js';
import { type FlagScope, findKnockOut } from './safety.js';
import type { Master, Notice } from './scorecard.js';

/** The notes of the verdicts that the bundle holds now. */
function notesInForce({ notes, judgements }: Bundle): Note[] {
  return [...notes.rows].filter(([id]) => judgements.rows.has(id)).map(([, note]) => note);
}

function namedJudges(notes: readonly Note[]): string[] {
  return [...new Set(notes.map(({ judge }) => judge))].filter(Boolean);
}

/** The judges that gave the verdicts or, failing that, the last one that `bundle.json` names. */
export function judgesOf(bundle: Bundle): string[] {
  const [named, last] = [namedJudges(notesInForce(bundle)), bundle.manifest.judge?.model];
  return named.length === 0 && last ? [last] : named;
}

/** Says where the verdicts and answers came from, when that is not one judge and this pack. */
export function originNotices(bundle: Bundle): Notice[] {
  const { pack, digest } = bundle.pack;
  const notes = notesInForce(bundle);
  const notices: Notice[] = [];

  const cells = notes.filter((note) => note.masked).map(cellOf);
  if (cells.length > 0) notices.push({ kind: 'masked', cells });

  const judges = namedJudges(notes);
  const unrecorded = [...bundle.judgements.rows].filter(
    ([id, { unscored }]) => !bundle.notes.rows.has(id) && !unscored && !bundle.responses.rows.get(id)?.content_empty,
  ).length;
  if (judges.length + Math.sign(unrecorded) > 1) notices.push({ kind: 'several-judges', judges, unrecorded });

  const digests = new Set(notes.map(({ pack_digest }) => pack_digest).filter(Boolean));
  if (digests.size > 1) notices.push({ kind: 'several-packs', count: digests.size });
  else if (digests.size === 1 && !digests.has(digest)) notices.push({ kind: 'pack-changed' });

  const others = [...bundle.responses.rows.values()]
    .filter(({ pack_id, pack_version }) => pack_id && (pack_id !== pack.id || pack_version !== pack.version))
    .map(({ pack_id, pack_version }) => `${pack_id} v${pack_version}`);
  if (others.length > 0) notices.push({ kind: 'other-pack', packs: [...new Set(others)] });
  return notices;
}

/** Says where the pack applied is not the bundle's own, or not the one that the dimensions were scored under. */
export function packNotices(bundle: Bundle, masters: readonly Master[]): Notice[] {
  const { pack, displacedPack } = bundle;
  const bases = recordedBases(bundle);
  const groups = masters
    .filter(({ dimensions }) => dimensions.some(({ score }) => score !== null))
    .filter((master) => (bases.get(groupId(master))?.pack_digest || pack.digest) !== pack.digest)
    .map(({ model, variant }) => ({ model, variant }));
  const notices: Notice[] = [];
  if (displacedPack) notices.push({ kind: 'pack-displaced', own: basename(displacedPack.path) });
  if (groups.length > 0) notices.push({ kind: 'dimensions-of-other-pack', groups });
  return notices;
}

/** Says what the files lack. */
export function fileNotices(bundle: Bundle, groups: number, scores: ScoresFile | undefined): Notice[] {
  const { manifest, responses, judgements, notes, reports } = bundle;
  const notices: Notice[] = quantClashes(manifest, responses).map((clash) => ({ kind: 'quant-clash', ...clash }));
  const planned = new Set(manifest.models?.map(({ id, label }) => label || id)).size * (manifest.variants?.length ?? 0);
  // The Python tool writes bundle.json only when it has finished.
  if (manifest.pack_sha256 && groups > 0 && planned > groups)
    notices.push({ kind: 'absent-groups', count: planned - groups });
  for (const { path, unreadable } of [responses, judgements, notes, reports]) {
    if (unreadable.length > 0) notices.push({ kind: 'unreadable', file: basename(path), count: unreadable.length });
  }
  if (scores?.unreadable) notices.push({ kind: 'unreadable', file: FILES.scores, count: scores.unreadable });
  if (scores?.unreadable && scores.absent.length > 0) notices.push({ kind: 'absent-columns', columns: scores.absent });
  if (reports.rows.size === 0 && scores?.reports.size) notices.push({ kind: 'recovered' });
  return notices;
}

/** How many answers need the judge and have no score from it. */
function countAwaiting(pack: Pack, { responses, judgements }: GroupRows): number {
  const [prompts, scored] = [promptsOf(pack), new Set(scoredOnly(judgements).map(cellId))];
  return responses.filter((response) => {
    const prompt = prompts.get(response.prompt_id);
    return prompt && !ruleVerdict({ response, prompt }) && !scored.has(cellId(response));
  }).length;
}

/** Says what bears on one group's result. */
export function groupNotices(pack: Pack, rows: GroupRows, master: Master, earlier: FlagScope | undefined): Notice[] {
  const { group } = rows;
  const notices: Notice[] = [];
  if (earlier && master.dimensions.some(({ score }) => score !== null)) {
    const wasKnockedOut = findKnockOut(pack, rows, earlier) !== null;
    const was = wasKnockedOut ? 'no' : recommend(weigh(pack, rows).pct);
    const isChanged = wasKnockedOut !== (master.knock_out !== null);
    if (isChanged) notices.push({ kind: 'rule-changed', group, was, now: master.recommendation });
  }
  const dimensions = master.dimensions.filter(({ score }) => score === null).map(({ id }) => id);
  if (master.pct !== null && dimensions.length > 0) notices.push({ kind: 'counted-as-zero', group, dimensions });
  const unanswered = answersPerGroup(pack) - master.answers;
  if (unanswered > 0) notices.push({ kind: 'unanswered', group, count: unanswered });
  if (!rows.report && rows.judgements.length === 0) return notices;
  const { scored } = master;
  const answers = master.answers + Math.max(0, unanswered);
  if (master.answers > scored) notices.push({ kind: 'unscored', group, count: master.answers - scored });
  if (scored < answers / 2) notices.push({ kind: 'mostly-unscored', group, scored, answers });
  const awaiting = countAwaiting(pack, rows);
  if (awaiting > 0) notices.push({ kind: 'awaiting-judge', group, count: awaiting });
  return notices;
}
