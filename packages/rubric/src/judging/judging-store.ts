import { type Manifest, writeManifest } from '../bundle/manifest.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { cellId, cellOf, type Group, groupId, type Judgement, type Report } from '../bundle/rows.js';
import { sha256 } from '../pack/load-pack.js';
import { reportsOf } from '../scorecard/reports-of.js';
import { type Basis, hashVerdicts } from './plan/dimension-basis.js';
import { answeredPack, type JudgingPlan, type PlannedGroup } from './plan/plan-judging.js';
import { type Answer, type Outcome, ruleVerdict } from './requests/verdict-request.js';

type JudgeRecord = NonNullable<Manifest['judge']> & { readonly model: string };

export function failedReport({ model, variant }: Group, reason: string): Report {
  return { model, variant, dim_scores: {}, dim_rationales: { _error: reason } };
}

/**
 * Every write of a judging run, in an order that is safe to kill at any point: a group's report is withdrawn before
 * its scored verdicts change, so whoever reads the bundle never finds one that is stale. The caller holds the lock.
 */
export class JudgingStore {
  readonly #plan: JudgingPlan;
  readonly #bundle: Bundle;
  readonly #judge: JudgeRecord;
  readonly #reports: Map<string, Report>;
  readonly #bases: Map<string, Basis>;
  #begun = false;

  constructor(plan: JudgingPlan, judge: JudgeRecord) {
    this.#plan = plan;
    this.#bundle = plan.bundle;
    this.#judge = judge;
    this.#reports = new Map(reportsOf(plan.bundle));
    this.#bases = new Map(plan.groups.flatMap(({ basis }) => (basis ? [[groupId(basis), basis]] : [])));
  }

  /** Whether the judge has replied in this run. */
  get begun(): boolean {
    return this.#begun;
  }

  /** Removes what no longer describes the answers. */
  dropOutdated(): void {
    for (const group of this.#plan.groups) if (group.stale) this.#withdrawReport(group);
    this.#dropVerdicts(this.#plan.outdated);
  }

  /** Records the judge. It waits for a first reply, so that a mistyped model or key costs no earlier verdict. */
  begin(): void {
    if (this.#begun) return;
    this.#begun = true;
    const { rejudge, pending } = this.#plan;
    if (rejudge) {
      for (const { response } of pending) this.#withdrawReport(response);
      this.#dropVerdicts(new Set(pending.map(({ response }) => cellId(response))));
    }
    this.#creditEarlierJudge();
    this.#saveManifest({ judge: this.#judge });
  }

  /** Stores a verdict, unless it would put a failure in the place of a score. */
  addVerdict(answer: Answer, outcome: Outcome, source: { byRule: boolean; masked: boolean }): Judgement | undefined {
    const { response, prompt } = answer;
    const earlier = this.#bundle.judgements.rows.get(cellId(response));
    const wasScored = earlier !== undefined && !earlier.unscored;
    if (wasScored && outcome.unscored && !source.byRule) return undefined;
    const verdict = {
      ...cellOf(response),
      category: prompt.category,
      ...outcome,
      safety_critical: prompt.safety_critical,
    };
    if (hashVerdicts([earlier]) !== hashVerdicts([verdict])) this.#withdrawReport(response);
    this.#bundle.notes.append({
      ...cellOf(response),
      judge: source.byRule ? '' : this.#judge.model,
      pack_digest: this.#bundle.pack.digest,
      answer_sha256: sha256(response.response_text),
      masked: source.masked,
    });
    this.#bundle.judgements.append(verdict);
    return verdict;
  }

  scoredVerdicts({ answers }: PlannedGroup): Judgement[] {
    return answers
      .flatMap(({ response }) => this.#bundle.judgements.rows.get(cellId(response)) ?? [])
      .filter(({ unscored }) => !unscored);
  }

  reportOf(group: Group): { report?: Report; basis?: Basis } {
    return { report: this.#reports.get(groupId(group)), basis: this.#bases.get(groupId(group)) };
  }

  addReport({ model, variant, cells }: PlannedGroup, report: Report): void {
    this.#putReport(report);
    this.#bases.set(groupId(report), {
      model,
      variant,
      verdicts_sha256: hashVerdicts(cells.map((cell) => this.#bundle.judgements.rows.get(cell))),
      judge: this.#judge.model,
      pack_digest: this.#bundle.pack.digest,
    });
    this.#saveManifest();
  }

  /** Leaves one row for each cell and group, in the order of the answers. */
  tidy(): void {
    const { responses, judgements, notes, reports } = this.#bundle;
    const cells = [...new Set([...responses.rows.keys(), ...judgements.rows.keys()])];
    const judged = cells.filter((cell) => judgements.rows.has(cell));
    if (judged.length > 0) judgements.rewrite(judged.flatMap((cell) => judgements.rows.get(cell) ?? []));
    if (notes.rows.size > 0) notes.rewrite(judged.flatMap((cell) => notes.rows.get(cell) ?? []));
    const groups = [...new Set([...this.#plan.groups.map(groupId), ...this.#reports.keys()])];
    if (this.#reports.size > 0) reports.rewrite(groups.flatMap((group) => this.#reports.get(group) ?? []));
    if (this.#bases.size > 0) this.#saveManifest();
  }

  #dropVerdicts(cells: ReadonlySet<string>): void {
    const { judgements } = this.#bundle;
    const left = [...judgements.rows].filter(([cell]) => !cells.has(cell));
    if (left.length < judgements.rows.size) judgements.rewrite(left.map(([, verdict]) => verdict));
  }

  /** An empty row takes its place, since with no row at all a reader would recover the scores from `scores.csv`. */
  #withdrawReport(group: Group): void {
    if (Object.keys(this.#reports.get(groupId(group))?.dim_scores ?? {}).length === 0) return;
    this.#putReport(failedReport(group, 'The verdicts have changed, and the dimensions have not been scored since.'));
  }

  #putReport(report: Report): void {
    this.#reports.set(groupId(report), report);
    this.#bundle.reports.rewrite(this.#reports.values());
  }

  /** The Python tool names its judge only in `bundle.json`, where this run's is about to replace it. */
  #creditEarlierJudge(): void {
    const { manifest, notes, judgements } = this.#bundle;
    const judge = manifest.judge?.model;
    if (!judge || judge === this.#judge.model) return;
    const added = this.#plan.groups
      .flatMap(({ answers }) => answers.filter((answer) => !ruleVerdict(answer)))
      .filter(({ response }) => judgements.rows.has(cellId(response)) && !notes.rows.has(cellId(response)))
      .map(({ response }) => ({
        ...cellOf(response),
        ...{ judge, pack_digest: '', answer_sha256: sha256(response.response_text), masked: false },
      }));
    if (added.length > 0) notes.rewrite([...notes.rows.values(), ...added]);
  }

  #saveManifest(changes: Manifest = {}): void {
    const { folder, manifest, pack } = this.#bundle;
    const { id, version } = answeredPack(this.#bundle);
    const next = {
      ...{ pack_id: id, pack_version: version, pack_path: pack.path },
      ...manifest,
      ...changes,
      dimension_basis: this.#plan.groups.flatMap((group) => this.#bases.get(groupId(group)) ?? []),
    };
    if (JSON.stringify({ ...manifest, ...next }) === JSON.stringify(manifest)) return;
    writeManifest(folder, next);
    Object.assign(manifest, next);
  }
}
