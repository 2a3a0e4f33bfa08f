import type { Ledger } from '@touchstone/ledger';
import type { SetUp } from './set-up.js';

/** Asks whether teammates' findings may go where the user's own do. */
export interface ImportsQuestion {
  readonly findings: number;
  readonly people: readonly string[];
  readonly destination: string;
}

export interface ImportsRequest {
  readonly dryRun?: boolean;
  /** A yes is remembered for the destination. Without it, only an earlier yes or `send_imported` lets imported findings go. */
  readonly confirmImports?: (question: ImportsQuestion) => boolean | Promise<boolean>;
}

interface Destination {
  readonly destination: string;
  /** Only recordings answer, so nothing is sent. */
  readonly offline: boolean;
}

/** Plans without imported findings unless the user has let them go, or does so now that the plan could use some. */
export async function planWithImports<Plan>(
  ledger: Ledger,
  { settings: { sendImported }, redactor }: SetUp,
  { destination, offline, dryRun, confirmImports }: ImportsRequest & Destination,
  plan: (withImported: boolean) => Promise<Plan>,
  heldBy: (plan: Plan) => number,
): Promise<{ planned: Plan; withImported: boolean }> {
  const withImported = sendImported ?? (offline || (await ledger.team.maySendTo(destination)));
  const planned = await plan(withImported);
  const findings = heldBy(planned);
  if (findings === 0 || sendImported === false || dryRun || !confirmImports) return { planned, withImported };
  const people = (await ledger.team.list()).map(({ person }) => redactor.redact(person));
  if (!(await confirmImports({ findings, people, destination }))) return { planned, withImported };
  await ledger.team.allowSendingTo(destination);
  return { planned: await plan(true), withImported: true };
}
