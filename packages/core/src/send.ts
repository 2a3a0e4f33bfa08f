import type { Settings } from '@touchstone/config';
import { readBindings } from '@touchstone/hook';
import type { Ledger, SpendTotals } from '@touchstone/ledger';
import type { Model } from '@touchstone/models';
import { requirePrice } from '@touchstone/pass';
import { Asker, type Stop } from '@touchstone/problems';
import type { ConsentOptions, HeldAgent } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { type AgentsRequest, planWithAgents } from './agents-consent.js';
import { type ImportsRequest, planWithImports } from './imports-consent.js';
import { chooseModel, type ModelChoice } from './judge/choose-model.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

/** What would be sent, and where. */
export interface SendPlan {
  readonly model: string;
  readonly destination: string;
  /** Only recordings answer. */
  readonly offline: boolean;
  readonly tokens: number;
  readonly costUsd: number | null;
  readonly system: string;
  /** Those that depend on no reply. With none, nothing is sent. */
  readonly packets: readonly string[];
  /** Imported findings that are left out, as the user has not let them go to this destination. */
  readonly importsHeld?: number;
  /** The agents whose logs and findings are left out for the same reason. */
  readonly heldAgents?: readonly HeldAgent[];
}

export interface SendRequest<Plan extends SendPlan> extends AgentsRequest, ModelChoice, ImportsRequest {
  readonly judgeConfig?: string;
  /** In dollars. */
  readonly budget?: number;
  /** Also sends projects that a hook binds to another destination. */
  readonly ignoreBinding?: boolean;
  readonly batchTokens?: number;
  readonly concurrency?: number;
  readonly excludeAutomated?: boolean;
  /** Sends and stores nothing. */
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
  readonly onPlan?: (plan: Plan) => void;
  /** Asked before anything is sent. Without it, the call is the consent. */
  readonly confirm?: (plan: Plan) => boolean | Promise<boolean>;
  readonly onStart?: () => void;
  /** How far the reading has come, and after `onStart` the sending, for work that can tell. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** There is no result if nothing was sent. */
export interface Sent<Plan, Result> {
  readonly plan: Plan;
  readonly result?: Result & { readonly spend: SpendTotals };
}

interface Tools extends ConsentOptions, Pick<Settings, 'batchTokens' | 'dailyTokens' | 'fileContents'> {
  readonly agents?: readonly string[];
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'name' | 'price' | 'contextTokens'>;
  readonly signal?: AbortSignal;
  readonly withImported: boolean;
}

interface Prepared<Plan, Result> {
  readonly plan: Omit<Plan, 'model' | 'destination' | 'offline'>;
  work(asker: Asker): Promise<Result>;
}

/** The one way for work other than judging to reach a model: it is planned, agreed to, and done under the lease and budget. */
export async function send<Plan extends SendPlan, Result extends { readonly stop?: Stop }>(
  request: SendRequest<Plan>,
  prompts: Readonly<Record<string, string>>,
  prepare: (tools: Tools) => Promise<Prepared<Plan, Result>>,
): Promise<Sent<Plan, Result>> {
  const { signal, batchTokens, concurrency, excludeAutomated } = request;
  const context = setUp({
    judgeConfigFile: request.judgeConfig,
    flags: { model: request.judgeModel, batchTokens, concurrency, excludeAutomated },
  });
  const { settings, redactor } = context;
  const { described, offline, create } = chooseModel(context, request, prompts);
  const { name, destination } = described;
  requirePrice(described, request.budget);
  const bindings = offline || request.ignoreBinding ? [] : readBindings();
  async function sendWith(ledger: Ledger): Promise<Sent<Plan, Result>> {
    const tools = { ...settings, ledger, redactor, model: described, bindings, destination, signal };
    const consent = { ...request, destination, offline };
    const { planned: prepared, heldAgents } = await planWithAgents(ledger, settings, consent, async (agentConsent) => {
      const { planned } = await planWithImports(
        ledger,
        context,
        consent,
        (withImported) => prepare({ ...tools, agents: request.agents, agentConsent, withImported }),
        ({ plan }) => (plan as Partial<SendPlan>).importsHeld ?? 0,
      );
      // A yes to more agents plans again, and must not ask this twice.
      consent.confirmImports = undefined;
      return planned;
    });
    const held: Partial<SendPlan> = { heldAgents };
    const plan = { model: name, destination, offline, ...prepared.plan, ...held } as Plan;
    request.onPlan?.(plan);
    const model = request.dryRun || plan.packets.length === 0 ? undefined : create();
    if (!model || (!offline && (await request.confirm?.(plan)) === false)) return { plan };

    request.onStart?.();
    const budget = { dailyTokens: settings.dailyTokens, usd: request.budget };
    const options = { trigger: 'manual', model: name, budget, leaseMs: settings.leaseSeconds * 1000 } as const;
    const result = await ledger.withRun(options, async (run) => ({
      ...(await prepared.work(
        new Asker({ run, model, redactor, signal, concurrency: settings.concurrency, language: settings.language }),
      )),
      spend: await ledger.spending.totals({ runId: run.id }),
    }));
    return { plan, result };
  }
  return withLedger(sendWith, { create: !request.dryRun });
}
