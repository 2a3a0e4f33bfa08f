import { PassInputError } from '@touchstone/host';
import type { Run } from '@touchstone/ledger';
import { PRICES_AS_OF } from '@touchstone/models';
import { Projects } from '@touchstone/projects';
import { type Plan, planPass } from '../planning/plan-pass.js';
import { DoubtWatch } from '../warnings/doubt-watch.js';
import { activePause, HealthWatch } from './health-watch.js';
import { Pass } from './pass.js';
import type { PassOptions, PassResult } from './pass-types.js';
import { NO_TOTALS } from './step-judge.js';

const NO_SPEND = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0, estimatedCalls: 0, unpricedCalls: 0 };
/** The result of a pass that had nothing to do. */
export const EMPTY_PASS: PassResult = {
  ...NO_TOTALS,
  setAside: [],
  unreadable: 0,
  doubted: [],
  warnings: [],
  spend: NO_SPEND,
};

/** A budget in dollars cannot be kept without a price. */
export function requirePrice(model: Pick<PassOptions['model'], 'name' | 'price'>, budgetUsd: number | undefined): void {
  if (budgetUsd === undefined || model.price) return;
  throw new PassInputError(
    `--budget needs a price for ${model.name}: add "price: { input: 0.5, output: 2 }" to the config, in dollars for a million tokens. The built-in prices date from ${PRICES_AS_OF}.`,
  );
}

async function underLease(given: Plan, run: Run, watch: HealthWatch, options: PassOptions): Promise<PassResult> {
  const { ledger } = given.options;
  const { signal, trigger } = options;
  const pause = trigger === 'hook' && activePause(watch.health);
  if (pause) return { ...EMPTY_PASS, stop: { cause: 'failure', message: pause.reason } };
  // The plan was made without the lease, so another pass may have done some of it since.
  const current = (await ledger.revision()) === given.revision;
  const plan = current ? given : await planPass({ ...given.options, onRead: undefined, signal });
  if (signal?.aborted) return { ...EMPTY_PASS, stop: { cause: 'interrupted', message: 'Interrupted.' } };
  await run.ignore(plan.ignored, plan.forgottenKeys);
  const doubts = new DoubtWatch((await ledger.notices()).doubts);
  const result = await new Pass(plan, run, watch, doubts, options).execute();
  if (!result.stop || result.stop.cause === 'budget') await options.finish?.(run, result);
  return { ...result, spend: await ledger.spending.totals({ runId: run.id }) };
}

function reasonOf({ stop, setAside: [first, ...more], warnings = [] }: PassResult): string | undefined {
  if (stop) return stop.cause === 'interrupted' ? undefined : stop.message;
  if (!first) return warnings[0];
  return `${more.length > 0 ? `${more.length + 1} sessions were set aside. The first` : 'A session was set aside'}: ${first.reason}`;
}

/** Takes the lease and carries out a plan. Throws a `LeaseHeldError` if another pass is running. */
export async function runPass(plan: Plan, options: PassOptions): Promise<PassResult> {
  const { ledger, dailyTokens } = plan.options;
  const { model, trigger, budgetUsd } = options;
  const leaseMs = options.leaseSeconds * 1000;
  requirePrice(model, budgetUsd);
  // A pass that has work meets the same failure as these writes, and reports it.
  await plan.options.projects.save(ledger, { shown: plan.unread.map(({ project }) => project.id) }).catch(() => {});
  if (plan.passedOver) await ledger.logs.savePassedOver(plan.passedOver).catch(() => {});
  if (plan.jobs.length === 0 && plan.ignored.length === 0 && !options.finish) return EMPTY_PASS;

  const run = await ledger.beginRun({ trigger, model: model.name, budget: { dailyTokens, usd: budgetUsd }, leaseMs });
  // A replay says nothing of the backend's health.
  const live = !model.recordings?.offline;
  let watch: HealthWatch | undefined;
  let result: PassResult;
  try {
    watch = new HealthWatch(await ledger.health(), trigger);
    result = await underLease(plan, run, watch, options);
    // `status` searches only the agents' own folders.
    if (plan.options.paths?.length && (result.stop || plan.heldBack > 0)) await run.noteUnread(plan.unread);
    // Projects may have been merged while the pass stored logs under the ids that it had planned with.
    await (await Projects.read(ledger, plan.options.redactor)).save(ledger, { always: true });
  } catch (error) {
    // The store or the lease has failed, so this may well fail too. The first error is the one that explains it.
    const reason = plan.options.redactor.redact(error instanceof Error ? error.message : String(error));
    await run.end('failure', live ? watch?.health : undefined, reason).catch(() => {});
    throw error;
  }
  // A pass that a pause held back adds nothing to the one that caused the pause.
  const wasHeldBack = result.spend === NO_SPEND;
  await run.end(
    result.stop?.cause ?? (result.setAside.length > 0 || result.doubted?.length ? 'failure' : 'done'),
    live ? watch.health : undefined,
    wasHeldBack ? undefined : reasonOf(result),
  );
  return result;
}
