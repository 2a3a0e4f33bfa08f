import { type Reading, renderPacket } from '@touchstone/batcher';
import type { Redacted } from '@touchstone/redact';
import type { Plan } from './plan-pass.js';
import { mayReplace, readSteps, toReading } from './read-steps.js';

export interface PlannedPacket {
  readonly sessions: readonly string[];
  readonly text: Redacted;
}

/**
 * The stage A packets of a plan, exactly as they would be sent, except that a later window of a session would also
 * list the titles of what the model had found in the earlier ones.
 */
export async function* plannedPackets(plan: Plan): AsyncGenerator<PlannedPacket> {
  const { ledger, redactor, rejudge } = plan.options;
  const render = (readings: readonly Reading[]): PlannedPacket => ({
    sessions: readings.map(({ session }) => session),
    text: renderPacket(readings, redactor).text,
  });
  for (const job of plan.jobs) {
    const shared: Reading[] = [];
    for (const log of job.filter(({ windows }) => windows > 0)) {
      const findings = await ledger.findings.list({ session: log.session, dismissed: true });
      for await (const step of readSteps(log, { ...plan.options, claims: plan.claims }, plan)) {
        if (!step.window.worthJudging) continue;
        const reported = findings.filter(
          (finding) => !mayReplace(step, finding, rejudge ? undefined : log.stored?.reading),
        );
        const reading = toReading(step, reported, redactor);
        if (job.length === 1) yield render([reading]);
        else shared.push(reading);
      }
    }
    if (shared.length > 0) yield render(shared);
  }
}
