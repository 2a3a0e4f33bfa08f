import { hash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { describeCheck } from '@touchstone/checks';
import {
  type AnswersPage,
  PAGE_OF,
  QueryError,
  type Route,
  type RulesPage,
  type SessionList,
  type SessionPage,
  searchWords,
} from '@touchstone/views';
import { setUp } from '../set-up.js';

type Query = Parameters<Route>[0];
type Counted = Pick<RulesPage, 'audit' | 'notice'>;

/** Longer work goes on, or is taken up again, when the page next asks. */
const PATIENCE_MS = 2000;
/** How long a count that nobody has fetched is kept. */
const KEPT_MS = 10_000;
const FOLD_LINES = { folded: 12, unfolded: 5000 };

function offsetOf(page: string | undefined, size: number): number | undefined {
  if (page && !/^[1-9]\d*$/.test(page)) throw new QueryError('page must be a whole number of 1 or more.');
  return page ? (Number(page) - 1) * size : undefined;
}

type Paths = readonly string[] | undefined;

async function sessions({ q, project, agent, findings, page }: Query, paths: Paths): Promise<SessionList> {
  return (await import('../sessions.js')).sessions({
    ...{ paths, search: q, project, agent, withFindings: findings === 'true' },
    ...{ offset: offsetOf(page, PAGE_OF.sessions), patienceMs: PATIENCE_MS },
  });
}

async function session({ id = '', at, quote, q, page, unfold, backtest }: Query, paths: Paths): Promise<SessionPage> {
  return (await import('../sessions.js')).session(id, {
    ...{ paths, at, quote, search: q, problems: false, backtest: backtest === 'true' },
    ...(unfold
      ? { limit: 1, fold: FOLD_LINES.unfolded }
      : { offset: offsetOf(page, PAGE_OF.steps), fold: FOLD_LINES.folded }),
  });
}

async function answers({ project, question, answer, q, page }: Query): Promise<AnswersPage> {
  const { questions: all } = await (await import('../ask.js')).questions({ projectId: project });
  const questions = all.map(({ answers: _answers, unanswered, ...row }) => ({
    ...{ ...row, unanswered: unanswered.length },
    id: hash('sha256', row.question).slice(0, 12),
  }));
  const index = question ? questions.findIndex(({ id }) => id === question) : 0;
  const words = searchWords({ q });
  const matches = (all[index]?.answers ?? []).filter((one) => {
    const text = [one.session, one.project, one.reasoning, ...one.quotes].join(' ').replace(/\s+/g, ' ').toLowerCase();
    return (!answer || one.answer === answer) && words.every((word) => text.includes(word));
  });
  const offset = offsetOf(page, PAGE_OF.answers) ?? 0;
  const open = questions[index]?.id ?? null;
  return { questions, open, matched: matches.length, answers: matches.slice(offset, offset + PAGE_OF.answers) };
}

async function count(folder: string): Promise<Counted> {
  try {
    const { rules, ...audit } = await (await import('../rules.js')).countRules({ folder });
    const rows = rules.map(({ countedIn: _ids, ...rule }) => ({ ...rule, checks: rule.checks.map(describeCheck) }));
    return { audit: { ...audit, rules: rows }, notice: null };
  } catch (error) {
    return { audit: null, notice: setUp().redactor.redact((error as Error).message) };
  }
}

/** A count replays every log of a project, so the requests that come meanwhile share it. */
function rulesRoute(): Route {
  const counting = new Map<string, Promise<Counted>>();
  return async ({ project: wanted }): Promise<RulesPage> => {
    const audited = await (await import('../rules.js')).auditedProjects();
    const index = wanted ? audited.findIndex(({ id }) => id === wanted) : 0;
    const projects = audited.map(({ id, name }) => ({ id, name }));
    const page = { projects, project: projects[index] ?? null, audit: null, notice: null };
    const folder = audited[index]?.folder;
    if (!folder) return page.project ? { ...page, notice: "This project's folder is not on this machine." } : page;
    const own = counting.get(folder) ?? count(folder);
    const release = (): unknown => counting.get(folder) === own && counting.delete(folder);
    counting.set(folder, own);
    own.then(() => setTimeout(release, KEPT_MS).unref(), release);
    const counted = await Promise.race([own, delay(PATIENCE_MS, undefined, { ref: false })]);
    if (counted) release();
    return { ...page, ...counted };
  };
}

/** The routes of the session reader, the rules audit and the answers. */
export const readerRoutes = (paths: Paths): Record<string, Route> => ({
  sessions: (query) => sessions(query, paths),
  session: (query) => session(query, paths),
  answers,
  rules: rulesRoute(),
});
