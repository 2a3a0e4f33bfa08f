import { redactFinding, type StoredFinding, UnknownIdError } from '@touchstone/ledger';
import { Terms } from '@touchstone/problems';
import type { FindingInContext } from '../findings.js';
import { type AgentPage, type AgentRequest, type PageRequest, pageOf, type Serving, serve } from './serve.js';

const MIN_PREFIX = 4;

/**
 * The findings that an agent may see, newest first. They are not masked by today's rules yet. Nothing says which model
 * an agent uses, so only the config can let it see imported ones, or those of an agent that needs consent.
 */
export async function servedFindings(serving: Serving, dismissed = false): Promise<StoredFinding[]> {
  const { ledger, projectIds, settings } = serving;
  const all = await ledger.findings.list({ projectIds, dismissed, team: settings.sendImported });
  return all.filter((finding) => isAgreed(finding, serving));
}

export const isAgreed = ({ person, session }: StoredFinding, { settings, heldSessions }: Serving): boolean =>
  person === undefined ? !heldSessions.has(session) : settings.sendImported === true;

/** The one whose id starts so. The error is the same whether or not another project has such an id. */
export function theOne<One>(given: string, among: readonly One[], idsOf: (one: One) => string[], what: string): One {
  const prefix = given.trim().toLowerCase();
  const [one, another] = among.filter((each) => idsOf(each).some((id) => id.startsWith(prefix)));
  if (!one || prefix.length < MIN_PREFIX) throw new UnknownIdError(`This project has no ${what} with that id.`);
  if (another) throw new UnknownIdError(`More than one ${what} starts with that id: give more of it.`);
  return one;
}

/** Scores a finding by the share of a query's words that it has, in any inflection. Less than half scores nothing. */
function scorer(query: string): (finding: StoredFinding) => number {
  const terms = new Terms();
  const [wanted, phrase] = [terms.of(query), query.trim().toLowerCase()];
  const weigh = (some: readonly number[]): number => some.reduce((sum, term) => sum + (terms.weights[term] ?? 1), 0);
  return ({ title, said, diverged, fix, dimension, quotes }) => {
    const text = [title, said, diverged, fix, dimension, ...quotes].join('\n').toLowerCase();
    if (text.includes(phrase)) return 2;
    const held = new Set(terms.of(text));
    const share = weigh(wanted.filter((term) => held.has(term))) / weigh(wanted);
    return share >= 0.5 ? share : 0;
  };
}

/** Searches the served project's findings, the best match first and then the newest. An empty query matches all. */
export async function agentSearch(query: string, request: PageRequest = {}): Promise<AgentPage<StoredFinding>> {
  return serve(request, async (serving) => {
    const masked = (finding: StoredFinding): StoredFinding => redactFinding(finding, serving.redactor);
    const all = await servedFindings(serving);
    if (query.trim() === '') return pageOf(serving, request, all, masked);
    const scoreOf = scorer(query);
    // It is the masked text that counts, or a search could spell out what a newer rule hides.
    const found = all
      .filter(scoreOf)
      .map(masked)
      .map((finding) => ({ finding, score: scoreOf(finding) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    return pageOf(serving, request, found, ({ finding }) => finding);
  });
}

/** One finding of the served project, with the turns around its quotes. */
export async function agentFinding(id: string, request: AgentRequest = {}): Promise<FindingInContext> {
  return serve(request, async (serving) => {
    const found = theOne(id, await servedFindings(serving), (one) => [one.id], 'finding');
    return redactFinding(await serving.ledger.findings.get(found.id), serving.redactor);
  });
}
