import { type Answer, combineAnswers } from '@touchstone/judge';
import type { Ledger, StoredAnswer } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { type Proportion, proportion } from '@touchstone/statistics';
import type { AskPlan } from './plan-asking.js';
import type { AskOutcome } from './run-asking.js';

export interface SessionAnswer extends Answer {
  readonly session: string;
  readonly quotes: readonly string[];
  /** The project's name. */
  readonly project: string;
  readonly agent: string;
  readonly agentVersion: string | null;
  readonly agentModel: string | null;
  /** When the session was last active, as far as it was read. */
  readonly at: string;
}

export interface AnswerCounts {
  readonly yes: number;
  readonly no: number;
  readonly unclear: number;
  /** The yeses, out of all three. */
  readonly rate: Proportion;
  /** The same, if every unclear answer were a yes. */
  readonly rateWithUnclear: Proportion;
}

export interface AnswerGroup extends AnswerCounts {
  readonly name: string;
}

export interface AnsweredQuestion extends AnswerCounts {
  readonly question: string;
  /** When the latest answer came. */
  readonly answeredAt: string | null;
  /** Those that gave the answers. */
  readonly models: readonly string[];
  /** Yes, then unclear, then no, and the newest first within each. */
  readonly answers: readonly SessionAnswer[];
  /** The sessions that have no yes, and were not read to their end. They are in no figure. */
  readonly unanswered: readonly string[];
  /** With `by`: the group with the most sessions first. */
  readonly groups?: readonly AnswerGroup[];
}

const NAMES = {
  agent: ({ agent }) => agent,
  version: ({ agent, agentVersion }) => agentVersion && `${agent} ${agentVersion}`,
  model: ({ agentModel }) => agentModel,
  project: ({ project }) => project,
} satisfies Record<string, (answer: SessionAnswer) => string | null>;

export type AnswerKey = keyof typeof NAMES;

const ORDER = ['yes', 'unclear', 'no'];

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

function countAnswers(answers: readonly SessionAnswer[]): AnswerCounts {
  const count = (wanted: Answer['answer']): number => answers.filter(({ answer }) => answer === wanted).length;
  const [yes, no, unclear] = [count('yes'), count('no'), count('unclear')];
  const [rate, rateWithUnclear] = [proportion(yes, answers.length), proportion(yes + unclear, answers.length)];
  return { yes, no, unclear, rate, rateWithUnclear };
}

/** What was stored is masked again, since the rules may have grown. */
function sessionAnswer(parts: readonly StoredAnswer[], redactor: Redactor): SessionAnswer {
  const clean = (text: string): string => redactor.redact(text);
  const { session, project, agent, agentVersion, agentModel, activeMs } = parts.at(-1) as StoredAnswer;
  const { answer, doubt, reasoning, evidence: found } = combineAnswers(parts);
  const evidence = found.map((quote) => ({ ...quote, text: clean(quote.text) }));
  return {
    ...{ session, answer, doubt, reasoning: clean(reasoning), quotes: evidence.map(({ text }) => text), evidence },
    project: clean(project.name),
    agent,
    agentVersion: agentVersion ? clean(agentVersion) : null,
    agentModel: agentModel ? clean(agentModel) : null,
    at: new Date(activeMs).toISOString(),
  };
}

function summarise(
  question: string,
  parts: readonly StoredAnswer[],
  unfinished: ReadonlySet<string>,
  redactor: Redactor,
  by?: AnswerKey,
): AnsweredQuestion {
  const answers = [...grouped(parts, ({ session }) => session).values()]
    .map((own) => sessionAnswer(own, redactor))
    .filter(({ session, answer }) => answer === 'yes' || !unfinished.has(session))
    .sort((a, b) => ORDER.indexOf(a.answer) - ORDER.indexOf(b.answer) || b.at.localeCompare(a.at));
  const answered = new Set(answers.map(({ session }) => session));
  const groups = by && grouped(answers, (answer) => NAMES[by](answer) ?? 'unknown');
  const last = parts.at(-1);
  return {
    question: redactor.redact(question),
    ...countAnswers(answers),
    answeredAt: last ? new Date(last.answeredMs).toISOString() : null,
    models: [...new Set(parts.map(({ model }) => model))],
    unanswered: [...unfinished].filter((session) => !answered.has(session)),
    groups:
      groups &&
      Array.from(groups, ([name, own]) => ({ name, ...countAnswers(own) })).sort(
        (a, b) => b.rate.of - a.rate.of || a.name.localeCompare(b.name),
      ),
    answers,
  };
}

/** The answers of a plan's sessions, old and new. There is no outcome if nothing was sent. */
export async function summariseAsking(
  { options, logs, due }: AskPlan,
  outcome: AskOutcome | undefined,
  by?: AnswerKey,
): Promise<AnsweredQuestion> {
  const { question, ledger, redactor, afresh } = options;
  const projects = new Map(logs.map(({ session, project }) => [session, project]));
  const stored = afresh && !outcome?.stored ? [] : await ledger.answers.list(question);
  const parts = stored.flatMap((part) => {
    const project = projects.get(part.session);
    return project ? { ...part, project } : [];
  });
  const unfinished = logs.flatMap((log) => (due.has(log) && !outcome?.finished.has(log) ? log.session : []));
  return summarise(question, parts, new Set(unfinished), redactor, by);
}

/** Every question that has an answer, the latest first. It opens no log, so a session counts as far as it was read. */
export async function storedQuestions(
  store: { readonly answers: Pick<Ledger['answers'], 'list'> },
  redactor: Redactor,
  by?: AnswerKey,
): Promise<AnsweredQuestion[]> {
  const newestFirst = (await store.answers.list()).reverse();
  return Array.from(
    grouped(newestFirst, ({ question }) => question),
    ([question, parts]) => {
      const sessions = [...grouped(parts, ({ session }) => session)];
      const unfinished = sessions.flatMap(([session, [latest]]) => (latest?.end ? [] : session));
      return summarise(question, parts.reverse(), new Set(unfinished), redactor, by);
    },
  );
}
