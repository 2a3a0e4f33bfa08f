import { checksFileSchema } from '@touchstone/checks';
import { readYamlText } from '@touchstone/config';
import { CHECK_LANGUAGE, historyOf, redactAll, runBounded } from '@touchstone/fixes';
import { InputError } from '@touchstone/host';
import type { HeldAgent } from '@touchstone/projects';
import { type BacktestedCheck, describeRun } from '../backtest.js';
import { type AgentRequest, serve } from './serve.js';

export interface AgentBacktestRequest extends AgentRequest {
  /** How many of each check's latest firings to give. */
  readonly limit?: number;
  /** How long the logs are read for, the newest first. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
}

export interface AgentBacktest {
  readonly projects: readonly string[];
  readonly checks: readonly Omit<BacktestedCheck, 'enabled'>[];
  /** How many sessions were read, of the `logs` that the project has on this machine. */
  readonly sessions: number;
  readonly logs: number;
  readonly calls: number;
  readonly outOfTime: boolean;
  /** The project's sessions that were not read, as `send_agents` does not name their agent. */
  readonly held: readonly HeldAgent[];
}

const MOST = { characters: 20_000, checks: 5 };

/** Says how checks are written, in words for a model. */
export async function checkLanguage(): Promise<string> {
  return CHECK_LANGUAGE;
}

/** Runs the text of a file of checks over the served project's own logs, within bounds. It installs nothing. */
export async function agentBacktest(yaml: string, request: AgentBacktestRequest = {}): Promise<AgentBacktest> {
  const { limit = 3, seconds = 20, signal } = request;
  return serve(request, async ({ ledger, redactor, projects, served, leftOut, agentConsent, names }) => {
    if (yaml.length > MOST.characters)
      throw new InputError(`The checks are over the limit of ${MOST.characters} characters: test fewer at a time.`);
    const checks = readYamlText(yaml, 'checks', checksFileSchema).checks.map((one) => ({ ...one, enabled: true }));
    if (checks.length === 0 || checks.length > MOST.checks)
      throw new InputError(`Give from 1 to ${MOST.checks} checks, as a list under "checks:".`);
    const history = await historyOf(served, { ledger, redactor, leftOut }, projects);
    const { runs, failures, ...totals } = await runBounded(checks, history, { ms: seconds * 1000, signal });
    const { sessions, calls, outOfTime } = totals;
    const described = runs.map((run, index) => describeRun(run, failures[index] ?? [], sessions, limit));
    const logs = new Set(history.logs.map(({ session }) => session)).size;
    return {
      projects: names,
      checks: redactAll(described, redactor),
      sessions,
      logs,
      calls,
      outOfTime,
      held: agentConsent.held,
    };
  });
}
