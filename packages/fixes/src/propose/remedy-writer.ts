import { frame, type MarkupPiece, textElement } from '@touchstone/batcher';
import { type Check, Evaluator } from '@touchstone/checks';
import { now } from '@touchstone/host';
import type { Asker } from '@touchstone/problems';
import type { Backtest, Example } from '../backtest/backtest.js';
import type { Incident } from '../backtest/incident.js';
import type { CheckRun, ChecksRun } from '../backtest/run-checks.js';
import { redactAll } from '../offer.js';
import { readChecks } from './check-language.js';
import type { Instruction, Proposal, TriedCheck } from './proposal.js';
import {
  type Brief,
  MOST_REGEX,
  REMEDY_PROMPT,
  REMEDY_REPLY,
  REMEDY_WIRE,
  remedyPacket,
  SHARES,
} from './remedy-prompt.js';
import { firingPieces, Trial } from './trial.js';

export interface Task extends Brief {
  readonly problemId: string;
  readonly projectId: string;
  /** As their stored excerpts show them, for those whose logs are gone. */
  readonly excerpts: readonly Incident[];
  /** How many characters a packet may have. */
  readonly room: number;
}

interface Draft {
  readonly reasoning: string;
  readonly checks: readonly Check[];
  readonly instruction?: Instruction;
  readonly faults: readonly string[];
}

const MOST = { revisions: 2, checks: 3, falseAlarms: 4, examples: 10 };
export const REMEDY_OUTPUT_TOKENS = 4000;

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Excerpts cannot show what was never run, so a check that needs a memory is silent on them. */
function firesOnExcerpts(check: Check, { finding, calls, place }: Incident): boolean {
  const evaluator = new Evaluator([check], { memories: {}, stopped: [] });
  const said = finding.evidence.flatMap(({ speaker, text }) => (speaker === 'agent' ? text : [])).join('\n');
  return [...calls.flatMap((call) => evaluator.before(call, place)), ...evaluator.stop(said, place)].some(
    ({ fired }) => fired,
  );
}

/** An incident counts for more if it is stopped than if it draws a reminder. A further check must add more than one. */
function worthOf({ checks, findingIds }: Proposal): number {
  const offered = checks.filter(({ standing }) => standing !== 'dropped');
  const worth = (id: string): number =>
    Math.max(0, ...offered.map(({ caught, standing }) => (!caught.includes(id) ? 0 : standing === 'earned' ? 3 : 2)));
  return findingIds.reduce((sum, id) => sum + worth(id), 0) - 3 * Math.max(0, offered.length - 1);
}

/** Takes one problem from a first remedy, through up to two revisions, to the one that history bears out best. */
export class RemedyWriter {
  readonly task: Task;
  /** The best so far. */
  proposal: Proposal | undefined;
  isDone = false;
  readonly #asker: Asker;
  readonly #trial: Trial;
  #draft: Draft | undefined;
  #results: MarkupPiece[] = [];
  #revisions = -1;

  constructor(task: Task, asker: Asker) {
    this.task = task;
    this.#asker = asker;
    this.#trial = new Trial(asker, task.projectId, task.title);
  }

  /** Asks for the remedy, or for its next revision, and returns the checks that are to be run over history. */
  async write(): Promise<readonly Check[]> {
    const { projectId, findings, instructions, room } = this.task;
    const { redactor } = this.#asker.options;
    const user = remedyPacket(this.task, room, redactor, this.#results);
    const question = {
      name: 'remedy',
      system: REMEDY_PROMPT,
      user,
      schema: REMEDY_REPLY,
      wireSchema: REMEDY_WIRE,
      maxOutputTokens: REMEDY_OUTPUT_TOKENS,
    };
    const given = await this.#asker.ask(
      question,
      projectId,
      findings.map(({ session }) => session),
    );
    const reply = redactAll(given, redactor);
    const { checks, faults } = readChecks(reply.checks?.slice(0, MOST.checks) ?? []);
    for (const { id, contains = '', unless_contains = '', removes = '' } of checks)
      if (Math.max(contains.length, unless_contains.length, removes.length) > MOST_REGEX * 1.5)
        faults.push(`Check ${id} has a regular expression that is too long to review.`);
    let instruction = reply.instruction?.text ? reply.instruction : undefined;
    if (
      instruction?.replaces &&
      !instructions.some(({ text }) => squeezed(text).includes(squeezed(instruction?.replaces ?? '')))
    ) {
      faults.push('The passage under "replaces" is in no instruction file.');
      instruction = { ...instruction, replaces: '' };
    }
    this.isDone =
      ++this.#revisions === MOST.revisions || JSON.stringify(checks) === JSON.stringify(this.#draft?.checks);
    this.#draft = { reasoning: reply.reasoning, checks, instruction, faults };
    return checks;
  }

  /** Takes what history says of the checks that `write` returned, among others. */
  async weigh(history: ChecksRun): Promise<void> {
    const { problemId, findings, excerpts } = this.task;
    const { reasoning, checks, instruction, faults } = this.#draft as Draft;
    const findingIds = findings.map(({ id }) => id);
    const unlogged = excerpts.filter(({ finding }) => !history.replayed.has(finding.id));
    const runs = history.runs.filter(({ check }) => checks.includes(check));
    const tried: TriedCheck[] = [];
    for (const run of runs) {
      const alsoCaught = unlogged.flatMap((one) => (firesOnExcerpts(run.check, one) ? one.finding.id : []));
      tried.push(await this.#trial.try(run, history.sessions, findingIds, alsoCaught));
    }
    const isOffered = (_: unknown, index: number): boolean => tried[index]?.standing !== 'dropped';
    const caught = new Set(tried.filter(isOffered).flatMap((one) => one.caught));
    const { sessions, calls } = history;
    const proposal: Proposal = {
      ...{ problemId, findingIds, reasoning, instruction, checks: tried, revisions: this.#revisions },
      model: this.#asker.options.model.name,
      proposedAt: new Date(now()).toISOString(),
      backtest:
        caught.size > 0
          ? { ...this.#outcome(runs.filter(isOffered), caught), sessions, calls, fromExcerpts: unlogged.length }
          : undefined,
    };
    if (!this.proposal || worthOf(proposal) >= worthOf(this.proposal)) this.proposal = proposal;
    const isSound =
      tried.every(({ standing }) => standing === 'earned') &&
      (checks.length === 0 || caught.size === findingIds.length);
    this.isDone ||= isSound && faults.length === 0;
    if (!this.isDone) this.#results = this.#describe(runs, tried);
  }

  #outcome(runs: readonly CheckRun[], ids: ReadonlySet<string>): Omit<Backtest, 'sessions' | 'calls' | 'fromExcerpts'> {
    const firings = runs.flatMap((run) => run.firings);
    const examples = this.task.findings.map(
      ({ id, session, at, title }): Example => ({ session, at, finding: id, text: title }),
    );
    const [caught, missed] = [
      examples.filter(({ finding = '' }) => ids.has(finding)),
      examples.filter(({ finding = '' }) => !ids.has(finding)),
    ];
    const others = new Map(
      firings.flatMap(({ key, session, at, text, findings }) =>
        findings.some((id) => ids.has(id)) ? [] : [[key, { session, at, text }] as const],
      ),
    );
    const latest = [...others.values()].sort((a, b) => (b.at ?? '').localeCompare(a.at ?? '')).slice(0, MOST.examples);
    return {
      caught: caught.length,
      missed: missed.length,
      otherMatches: others.size,
      examples: { caught, missed, otherMatches: latest },
    };
  }

  #describe(runs: readonly CheckRun[], tried: readonly TriedCheck[]): MarkupPiece[] {
    const { checks, instruction, faults } = this.#draft as Draft;
    const { redactor } = this.#asker.options;
    const earlier = JSON.stringify({ checks, instruction });
    const room = (this.task.room * SHARES.results - earlier.length) / (MOST.falseAlarms * runs.length);
    const results = runs.flatMap((run, index) => {
      const { caught, applied, otherFirings, sample, reason } = tried[index] as TriedCheck;
      const missed = this.task.findings.flatMap(({ id }) => (caught.includes(id) ? [] : id));
      const lines = [
        `Check ${run.check.id} applied ${applied} times. It caught: ${caught.join(', ') || 'none'}. It missed: ${missed.join(', ') || 'none'}.`,
        `It had ${otherFirings} other firings${sample ? `, and ${sample.warranted} of a sample of ${sample.size} were warranted` : ''}. ${reason}`,
      ];
      const wrong = this.#trial.reveal(run, room > 300 ? MOST.falseAlarms : 1);
      return [
        ...textElement(redactor, 'note', {}, lines.join('\n')),
        ...wrong.flatMap(({ firing, reasoning }) =>
          firingPieces(redactor, firing, run.check, room, `A false alarm: ${reasoning}`),
        ),
      ];
    });
    return [
      frame('\nYour earlier remedy, and its results:\n'),
      ...textElement(redactor, 'note', {}, [earlier, ...faults].join('\n')),
      ...results,
    ];
  }
}
