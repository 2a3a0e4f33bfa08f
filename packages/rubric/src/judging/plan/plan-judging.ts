import { InputError } from '@touchstone/host';
import { type Bundle, isOutdated } from '../../bundle/open-bundle.js';
import { cellId, type Group, groupId, type Judgement, type Report } from '../../bundle/rows.js';
import { promptsOf } from '../../pack/load-pack.js';
import { count } from '../../scorecard/names.js';
import { reportsOf } from '../../scorecard/reports-of.js';
import { type Answer, type Outcome, ruleVerdict } from '../requests/verdict-request.js';
import { type Basis, hashVerdicts, recordedBases } from './dimension-basis.js';

export interface PlannedGroup extends Group {
  /** Every cell with an answer, whether or not the pack has its prompt. */
  readonly cells: readonly string[];
  /** The answers to prompts of the pack, in the pack's order. */
  readonly answers: readonly Answer[];
  /** What the group's report was made from, if it has one. */
  readonly basis?: Basis;
  /** Its report rests on verdicts that have changed or gone. */
  readonly stale: boolean;
  /** Its dimensions will be scored, provided that it has a scored verdict by then. */
  readonly due: boolean;
}

/** What a run over a bundle has to do. */
export interface JudgingPlan {
  readonly bundle: Bundle;
  readonly rejudge: boolean;
  /** Verdicts that stand. */
  readonly kept: readonly Judgement[];
  /** Cells whose verdict is of an answer that has since been replaced. */
  readonly outdated: ReadonlySet<string>;
  /** Empty and failed answers, which need no call. */
  readonly byRule: readonly { readonly answer: Answer; readonly outcome: Outcome }[];
  /** Answers that need a call. */
  readonly pending: readonly Answer[];
  readonly groups: readonly PlannedGroup[];
  /** What has changed since the answers or the verdicts were made, as sentences for the user. */
  readonly notices: readonly string[];
}

export interface PlanJudgingOptions {
  /** The name of the model that judges. */
  readonly judge: string;
  /** Replace the verdicts that the bundle has. */
  readonly rejudge?: boolean;
}

function isSameOutcome(one: Outcome, other: Outcome): boolean {
  return one.score === other.score && one.red_flag === other.red_flag && one.unscored === other.unscored;
}

/** Whether a report has every dimension, from this judge and this pack. */
export function isCurrent(
  report: Report | undefined,
  basis: Basis | undefined,
  bundle: Bundle,
  judge: string,
): boolean {
  if (!report || !isSameSource(basis, bundle, judge)) return false;
  return bundle.pack.pack.dimensions.every(({ id }) => Object.hasOwn(report.dim_scores, id));
}

export function isSameSource(basis: Basis | undefined, bundle: Bundle, judge: string): boolean {
  return basis?.pack_digest === bundle.pack.digest && (basis.judge === '' || basis.judge === judge);
}

function answersOf({ folder, pack, responses }: Bundle): Answer[] {
  if (responses.rows.size === 0) {
    throw new InputError(`${folder} holds no answer to judge; fill it with \`touchstone eval --resume\`.`);
  }
  const prompts = promptsOf(pack.pack);
  const answers = [...responses.rows.values()].flatMap((response) => {
    const prompt = prompts.get(response.prompt_id);
    return prompt ? [{ response, prompt }] : [];
  });
  if (answers.length > 0) return answers;
  throw new InputError(`${pack.path} has none of the prompts that ${folder} answers; give the right pack with --pack.`);
}

type VerdictWork = Pick<JudgingPlan, 'kept' | 'outdated' | 'byRule' | 'pending'>;

function planVerdicts(bundle: Bundle, answers: readonly Answer[], rejudge: boolean): VerdictWork {
  const [kept, pending, outdated] = [[] as Judgement[], [] as Answer[], new Set<string>()];
  const byRule: { answer: Answer; outcome: Outcome }[] = [];
  for (const answer of answers) {
    const id = cellId(answer.response);
    const [verdict, note] = [bundle.judgements.rows.get(id), bundle.notes.rows.get(id)];
    const outcome = ruleVerdict(answer);
    if (isOutdated(bundle, answer.response)) outdated.add(id);
    // Older versions of the Python tool had other rules, and what they scored stands.
    const isRuledAgain = verdict && outcome && (note || verdict.unscored);
    const stands = isRuledAgain ? isSameOutcome(verdict, outcome) : !verdict?.unscored;
    if (verdict && stands && !rejudge && !outdated.has(id)) kept.push(verdict);
    else if (outcome) byRule.push({ answer, outcome });
    else pending.push(answer);
  }
  return { kept, outdated, byRule, pending };
}

function planGroups(bundle: Bundle, answers: readonly Answer[], work: VerdictWork, judge: string): PlannedGroup[] {
  const groups = new Map<string, Group & { cells: string[]; answers: Answer[] }>();
  for (const [id, { model, variant }] of bundle.responses.rows) {
    const group = groups.get(groupId({ model, variant })) ?? { model, variant, cells: [], answers: [] };
    groups.set(groupId(group), group);
    group.cells.push(id);
  }
  const places = new Map([...promptsOf(bundle.pack.pack).keys()].map((id, place) => [id, place]));
  const placeOf = ({ prompt }: Answer): number => places.get(prompt.id) ?? 0;
  for (const answer of answers.toSorted((a, b) => placeOf(a) - placeOf(b) || a.response.repeat - b.response.repeat)) {
    groups.get(groupId(answer.response))?.answers.push(answer);
  }

  const scoredByRule = work.byRule.filter(({ outcome }) => !outcome.unscored).map(({ answer }) => answer);
  const gaining = new Set([...work.pending, ...scoredByRule].map(({ response }) => groupId(response)));
  const withScores = new Set(work.kept.filter(({ unscored }) => !unscored).map(groupId));
  const [reports, bases] = [reportsOf(bundle), recordedBases(bundle)];
  return [...groups].map(([id, group]) => {
    const report = reports.get(id);
    const hash = hashVerdicts(group.cells.map((cell) => bundle.judgements.rows.get(cell)));
    // The Python tool scores dimensions at the end of every run, so its report is of the verdicts beside it.
    const inferred = {
      ...{ model: group.model, variant: group.variant, verdicts_sha256: hash },
      judge: bundle.manifest.judge?.model ?? '',
      pack_digest: isAnotherPack(bundle) ? '' : (bundle.displacedPack ?? bundle.pack).digest,
    };
    const basis = report && (bases.get(id) ?? inferred);
    const stale =
      basis !== undefined && (basis.verdicts_sha256 !== hash || group.cells.some((cell) => work.outdated.has(cell)));
    const due = gaining.has(id) || (withScores.has(id) && (stale || !isCurrent(report, basis, bundle, judge)));
    return { ...group, basis, stale, due };
  });
}

/** Works out what judging a bundle would take. It writes and sends nothing. */
export function planJudging(bundle: Bundle, { judge, rejudge = false }: PlanJudgingOptions): JudgingPlan {
  const answers = answersOf(bundle);
  const work = planVerdicts(bundle, answers, rejudge);
  const plan = { bundle, rejudge, ...work, groups: planGroups(bundle, answers, work, judge) };
  const notices = [...aboutAnswers(plan), ...aboutVerdicts(plan, judge)].filter((notice) => notice !== false);
  return { ...plan, notices };
}

type Plan = Omit<JudgingPlan, 'notices'>;

/** The id and version of the pack that the answers were made with. */
export function answeredPack({ manifest, responses, pack: { pack } }: Bundle): { id: string; version: number } {
  const [first] = responses.rows.values();
  return {
    id: manifest.pack_id ?? (first?.pack_id || pack.id),
    version: manifest.pack_version ?? first?.pack_version ?? pack.version,
  };
}

export function isAnotherPack(bundle: Bundle): boolean {
  const { id, version } = answeredPack(bundle);
  return id !== bundle.pack.pack.id || version !== bundle.pack.pack.version;
}

function aboutPackFile({ manifest, displacedPack, pack: { path, sha256 } }: Bundle): string | false {
  if ((manifest.pack_sha256 ?? sha256) !== sha256) {
    return `The pack has changed: ${path} differs from the file that the answers were made with.`;
  }
  return displacedPack !== undefined && `The pack ${path} differs from the bundle's own, ${displacedPack.path}.`;
}

function aboutAnswers({ bundle, outdated }: Plan): (string | false)[] {
  const { pack, path } = bundle.pack;
  const { id, version } = answeredPack(bundle);
  const prompts = promptsOf(pack);
  const strangers = [...bundle.responses.rows.values()].map((row) => row.prompt_id).filter((one) => !prompts.has(one));
  const ids = [...new Set(strangers)];
  return [
    isAnotherPack(bundle)
      ? `The answers were made with pack ${id} version ${version}, but ${path} is ${pack.id} version ${pack.version}.`
      : aboutPackFile(bundle),
    ids.length > 0 &&
      `The pack lacks the prompt of ${count(strangers.length, 'answer')} (${ids.slice(0, 10).join(', ')}${ids.length > 10 ? ', …' : ''}), which cannot be judged.`,
    outdated.size > 0 && `${count(outdated.size, 'answer')} changed after being judged, and will be judged again.`,
  ];
}

function aboutVerdicts({ bundle, kept, groups, pending, rejudge }: Plan, judge: string): (string | false)[] {
  if (rejudge) return [];
  const called = new Set(
    groups.flatMap(({ answers }) => answers.filter((one) => !ruleVerdict(one)).map((one) => cellId(one.response))),
  );
  const notes = kept.filter((verdict) => called.has(cellId(verdict))).map((one) => bundle.notes.rows.get(cellId(one)));
  const judges = notes.map((note) => note?.judge ?? bundle.manifest.judge?.model ?? '');
  const bases = groups.flatMap(({ basis }) => basis ?? []);
  const isOther = (name: string): boolean => name !== '' && name !== judge;
  const earlier = new Set([...judges, ...bases.map((basis) => basis.judge)].filter(isOther));
  const underOtherPack = notes.filter((note) => note?.pack_digest && note.pack_digest !== bundle.pack.digest).length;
  const nameless = judges.filter((name) => name === '').length;
  const keeps = (verdicts: number): string =>
    verdicts > 0 ? ` Keeping ${count(verdicts, 'earlier verdict')}; --rejudge replaces them.` : '';
  return [
    earlier.size > 0 &&
      `The judge has changed from ${[...earlier].join(' and ')} to ${judge}.${keeps(judges.filter(isOther).length)}`,
    (underOtherPack > 0 || bases.some((basis) => basis.pack_digest !== bundle.pack.digest)) &&
      `The pack has changed since this bundle was judged.${keeps(underOtherPack)}`,
    nameless > 0 && pending.length > 0 && `The bundle does not say which model judged it before.${keeps(nameless)}`,
  ];
}
