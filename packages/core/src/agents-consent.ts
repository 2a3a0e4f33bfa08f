import type { Settings } from '@touchstone/config';
import { InputError } from '@touchstone/host';
import { hashPath, type Ledger } from '@touchstone/ledger';
import { AgentConsent, describeHeld, type HeldAgent } from '@touchstone/projects';
import { discoverLogs, SOURCES } from '@touchstone/transcripts';
import type { Warns } from './set-up.js';

/** Asks whether the logs of more agents may go to a destination. */
export interface AgentsQuestion {
  readonly held: readonly HeldAgent[];
  readonly destination: string;
}

export interface AgentsRequest extends Warns {
  /** Lets these agents' logs be sent this time. Where sessions are selected, it selects only theirs. */
  readonly agents?: readonly string[];
  readonly paths?: readonly string[];
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
  /** A yes is remembered for the destination. `confirm` is no consent to an agent that the first release did not read. */
  readonly confirmAgents?: (question: AgentsQuestion) => boolean | Promise<boolean>;
}

function known(agents: readonly string[], where: string): readonly string[] {
  const names = SOURCES.map(({ agent }) => agent);
  const unknown = agents.find((agent) => !names.includes(agent));
  if (unknown === undefined) return agents;
  throw new InputError(`${where} names "${unknown}", which is no agent; choose from ${names.join(', ')}.`);
}

/** The consent as it stands. `send_agents` takes the place of all that was said at a prompt. */
export async function readAgentConsent(
  ledger: Ledger,
  { sendAgents }: Pick<Settings, 'sendAgents'>,
  { destination, agents = [], paths }: AgentsRequest & { readonly destination: string },
): Promise<AgentConsent> {
  const standing = sendAgents ? known(sendAgents, 'send_agents') : await ledger.projectRecords.agentsFor(destination);
  return new AgentConsent([...standing, ...known(agents, '--agent')], paths);
}

/** A path is consent for the earlier findings of its logs too, so that new ones can join their habits. */
async function coverNamed(consent: AgentConsent, ledger: Ledger, paths: readonly string[] = []): Promise<void> {
  const stored = paths.length > 0 ? (await ledger.logs.list()).filter(({ agent }) => !consent.covers(agent)) : [];
  if (stored.length === 0) return;
  const found = await discoverLogs({ paths, onUnreadable: () => {} });
  const byHash = new Map(found.map(({ path }) => [hashPath(path), path]));
  for (const { agent, session, pathHash } of stored) {
    const path = byHash.get(pathHash);
    if (agent && session && path) consent.coverIfNamed(agent, session, path);
  }
}

/** Plans without the agents whose logs may not go to the destination, unless the user lets them go when asked. */
export async function planWithAgents<Plan>(
  ledger: Ledger,
  settings: Pick<Settings, 'sendAgents'>,
  request: AgentsRequest & { readonly destination: string; readonly offline: boolean },
  plan: (agentConsent: AgentConsent) => Promise<Plan>,
): Promise<{ planned: Plan; heldAgents: HeldAgent[] }> {
  const { destination, offline, dryRun, signal, confirmAgents, onWarning } = request;
  const consent = await readAgentConsent(ledger, settings, request);
  await coverNamed(consent, ledger, request.paths);
  const warn = (): void => {
    for (const warning of describeHeld(consent.held)) onWarning?.(warning);
  };
  const planned = await plan(consent).catch((error: unknown) => {
    // This may be why a session that was asked for is not found.
    warn();
    throw error;
  });
  const { held } = consent;
  if (held.length === 0 || settings.sendAgents || signal?.aborted) return { planned, heldAgents: held };
  if (dryRun || offline || !(await confirmAgents?.({ held, destination }))) {
    warn();
    return { planned, heldAgents: held };
  }
  await ledger.projectRecords.allowAgents(
    destination,
    held.map(({ agent }) => agent),
  );
  return planWithAgents(ledger, settings, { ...request, confirmAgents: undefined }, plan);
}
