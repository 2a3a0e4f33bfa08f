import { readBindings } from '@touchstone/hook';
import type { Ledger } from '@touchstone/ledger';
import { type AgentConsent, servedProjects } from '@touchstone/projects';
import { readAgentConsent } from '../agents-consent.js';
import { type SetUp, setUp } from '../set-up.js';
import { withLedger } from '../store.js';

/** What the person has allowed an agent. The agent itself must have no say in it. */
export interface AgentRequest {
  /** A name, an id or a path. The default is the project of the working folder, and no other. */
  readonly project?: string;
  /** Also serves a project that a hook binds to one model. */
  readonly ignoreBinding?: boolean;
}

export interface PageRequest extends AgentRequest {
  readonly offset?: number;
  readonly limit?: number;
}

/** Part of a list. */
export interface AgentPage<Item> {
  /** The names of the projects that are served. */
  readonly projects: readonly string[];
  /** How many of their sessions have been judged. */
  readonly judged: number;
  /** Their imported findings, unless `send_imported` lets those be served. */
  readonly importsHeld: number;
  /** The agents whose findings in them are not served, as `send_agents` does not name them. */
  readonly agentsHeld: readonly string[];
  readonly items: readonly Item[];
  readonly offset: number;
  readonly total: number;
}

export interface Serving extends SetUp, Awaited<ReturnType<typeof servedProjects>> {
  readonly ledger: Ledger;
  readonly agentConsent: AgentConsent;
  /** The sessions that were judged here and that it does not cover, each with its agent. */
  readonly heldSessions: ReadonlyMap<string, string>;
  readonly projectIds: readonly string[];
  readonly names: readonly string[];
}

const PAGE_LENGTH = 10;

/** The one way to the store for an agent. Settings and consent are read afresh, and the work is done on a copy. */
export function serve<Result>(request: AgentRequest, work: (serving: Serving) => Promise<Result>): Promise<Result> {
  const { settings, redactor } = setUp();
  const bindings = request.ignoreBinding ? [] : readBindings();
  return withLedger(
    async (ledger) => {
      const { excludeProjects } = settings;
      // A yes at a prompt was for the judge's destination, so only the config counts here.
      const agentConsent = await readAgentConsent(ledger, settings, { destination: '' });
      const found = await servedProjects(request.project, {
        ledger,
        redactor,
        excludeProjects,
        bindings,
        agentConsent,
      });
      const projectIds = found.served.map(({ id }) => id);
      const names = [...new Set(found.served.map(({ name }) => name))];
      const heldSessions = new Map<string, string>();
      for (const { id, agent, projectId } of await ledger.logs.judgedSessions())
        if (agent && projectIds.includes(projectId) && !agentConsent.covers(agent)) heldSessions.set(id, agent);
      return work({ ...found, settings, redactor, ledger, agentConsent, heldSessions, projectIds, names });
    },
    { copy: true },
  );
}

/** Cuts the page that was asked for out of a list, and fills in only what is on it. */
export async function pageOf<One, Item>(
  { ledger, projectIds, names, settings, heldSessions }: Serving,
  { offset = 0, limit = PAGE_LENGTH }: PageRequest,
  all: readonly One[],
  fill: (one: One) => Item | Promise<Item>,
): Promise<AgentPage<Item>> {
  const judged = (await ledger.logs.judgedSessions({ team: settings.sendImported })).filter(({ projectId }) =>
    projectIds.includes(projectId),
  );
  const items = await Promise.all(all.slice(offset, offset + limit).map(fill));
  const countOf = (team?: boolean): Promise<number> => ledger.findings.count({ projectIds, team });
  const importsHeld = settings.sendImported ? 0 : (await countOf(true)) - (await countOf());
  const agentsHeld = [...new Set(heldSessions.values())].sort();
  return { projects: names, judged: judged.length, importsHeld, agentsHeld, items, offset, total: all.length };
}
