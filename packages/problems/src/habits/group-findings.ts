import { textTokens } from '@touchstone/batcher';
import { inLanguage, outputTokens, packetTokens } from '@touchstone/judge';
import type { FindingBrief, Ledger, ProblemBooks, Run } from '@touchstone/ledger';
import { callModel, costOf, type Model } from '@touchstone/models';
import { type ConsentOptions, projectsOpenTo } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { type Stop, stopFor } from '../asker.js';
import { inheritIds } from './inherit-ids.js';
import { HABITS_PROMPT, HABITS_REPLY, HABITS_WIRE } from './prompt.js';
import { isAbout, type Round, Sorter } from './sorter.js';

export interface GroupingOptions extends ConsentOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly batchTokens: number;
  /**
   * Groups every finding afresh but those that the user placed. Without it, only findings that wait are grouped, and
   * only those of projects whose text has gone to the destination before.
   */
  readonly afresh?: boolean;
  /** Of the titles. */
  readonly language?: string;
  /** Projects that count as having gone to the destination. */
  readonly projectIds?: readonly string[];
  /** Imported findings may be sent too. Without it they are not, whatever else is given. */
  readonly withImported?: boolean;
  /** Narrows further which findings may be sent. */
  readonly select?: (finding: FindingBrief) => boolean;
  /** The findings of the pass at hand. Beside them, only so much of any backlog is taken. */
  readonly newIds?: readonly string[];
}

export interface GroupingPlan {
  readonly options: GroupingOptions;
  readonly books: ProblemBooks;
  readonly sorter: Sorter;
  /** How many findings are to be grouped. */
  readonly findings: number;
  readonly projectIds: ReadonlySet<string>;
  /** Findings that may not go to this destination, and stay as they are. */
  readonly withheld: number;
  /** Imported findings that could go too, and stay for want of `withImported`. */
  readonly importsHeld: number;
}

export interface GroupingResult {
  readonly grouped: number;
  /** Findings that still wait for a model. */
  readonly waiting: number;
  readonly stop?: Stop;
}

/** A model loses track in a longer list. */
const MOST = { packetTokens: 40_000, findings: 120, backlog: 200 };
/** What a finding's id, and its share of the titles, take in a reply. */
const REPLY_TOKENS = { least: 300, perFinding: 30 };

/** Works out which findings a model would be asked to group. It sends and writes nothing. */
export async function planGrouping(options: GroupingOptions): Promise<GroupingPlan> {
  const { ledger, redactor, model, afresh = false, withImported = false, select, newIds = [], agentConsent } = options;
  const [findings, books] = [await ledger.problems.briefs(), await ledger.problems.read()];
  const open = await projectsOpenTo({ ...options, sentBefore: afresh ? undefined : (options.projectIds ?? []) });
  const isOpen = (finding: FindingBrief): boolean => open.has(finding.projectId) && (select?.(finding) ?? true);
  const isNew = new Set(newIds);
  // The logs of the pass at hand have just gone there.
  const isAgreed = ({ id, agent, session, imported }: FindingBrief): boolean =>
    imported ? withImported : isNew.has(id) || (agentConsent?.covers(agent, session) ?? true);
  const maySend = (finding: FindingBrief): boolean => isAgreed(finding) && isOpen(finding);
  const wanted = findings.filter(({ id, mark }) => {
    const placement = books.placements.get(id);
    return mark !== 'dismissed' && (afresh ? placement?.by !== 'user' : !placement);
  });
  const sendable = wanted.filter(maySend);
  const held = wanted.filter((finding) => isOpen(finding) && !isAgreed(finding));
  for (const { agent, session, imported } of held) if (agent && !imported) agentConsent?.hold(agent, session);
  // The user's own go last, so that a large import cannot crowd them out.
  const backlog = sendable
    .filter(({ id }) => !isNew.has(id))
    .sort((a, b) => (afresh ? 0 : Number(b.imported) - Number(a.imported)))
    .slice(afresh ? 0 : -MOST.backlog);
  const due = new Set([...sendable.filter(({ id }) => isNew.has(id)), ...backlog]);
  const sorter = new Sorter({
    ...{ redactor, books, maySend },
    findings: due.size > 0 ? findings : [],
    isDue: (finding) => due.has(finding),
    packetTokens: Math.min(MOST.packetTokens, packetTokens(options.batchTokens, model.contextTokens)),
    mostFindings: Math.min(MOST.findings, Math.ceil(outputTokens(model.contextTokens) / (2 * REPLY_TOKENS.perFinding))),
  });
  const projectIds = new Set(Array.from(due, ({ projectId }) => projectId));
  return {
    options,
    books,
    sorter,
    projectIds,
    importsHeld: held.filter(({ imported }) => imported).length,
    findings: due.size,
    withheld: wanted.length - sendable.length - held.length,
  };
}

const replyTokens = ({ fresh, earlier }: Round): number =>
  REPLY_TOKENS.least + REPLY_TOKENS.perFinding * (fresh.length + earlier.length / 2);

/** The packets of a plan and about what they cost, had the model left every finding alone. It uses the plan up. */
export function rehearseGrouping({ sorter, options }: GroupingPlan): {
  packets: string[];
  tokens: number;
  costUsd: number | null;
} {
  const packets: string[] = [];
  const usage = { inputTokens: 0, outputTokens: 0 };
  for (let round = sorter.next(); round; round = sorter.next()) {
    packets.push(round.text);
    usage.inputTokens += textTokens(HABITS_PROMPT + round.text);
    usage.outputTokens += replyTokens(round);
    sorter.accept(round, { habits: [] });
  }
  return { packets, tokens: usage.inputTokens + usage.outputTokens, costUsd: costOf(options.model.price, usage) };
}

/**
 * Has a model group a plan's findings, under a run's lease and budget. A failed call is in the result. What earlier
 * calls gave is kept, unless the grouping was afresh, which changes everything or nothing.
 */
export async function groupFindings(
  plan: GroupingPlan,
  run: Run,
  model: Model,
  signal?: AbortSignal,
): Promise<GroupingResult> {
  const { sorter, options } = plan;
  const { ledger, redactor, afresh } = options;
  let grouped = 0;
  let stop: GroupingResult['stop'];
  try {
    for (let round = sorter.next(); round; round = sorter.next()) {
      const shown = [...round.fresh, ...round.earlier, ...round.habits.flatMap(({ members }) => members.slice(0, 1))];
      const reply = await callModel({
        ...{ model, redactor, signal },
        name: 'habits',
        system: inLanguage(HABITS_PROMPT, options.language),
        user: round.text,
        schema: HABITS_REPLY,
        wireSchema: HABITS_WIRE,
        maxOutputTokens: Math.min(outputTokens(model.contextTokens), Math.ceil(2 * replyTokens(round))),
        meter: run.meter(shown.map(({ session, projectId }) => ({ session, project: { id: projectId } }))),
      });
      if (!isAbout(round, reply)) {
        stop = { cause: 'failure', message: "The model's reply named none of the findings that it was shown." };
        break;
      }
      sorter.accept(round, reply);
      if (!afresh) await ledger.problems.update(sorter.takeChanges());
      grouped += round.fresh.length;
    }
    if (afresh && !stop) await ledger.problems.update(inheritIds(plan.books, sorter.takeChanges(), sorter.kept));
  } catch (error) {
    stop = stopFor(error, redactor, signal);
  }
  return { grouped: afresh && stop ? 0 : grouped, waiting: await ledger.problems.waiting(), stop };
}
