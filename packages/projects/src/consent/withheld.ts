import type { StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { Verdict } from './left-out.js';

/** A log that the user has not excluded, and that may not be sent all the same. */
export interface WithheldLog<Log = { readonly project: StoredProject }> {
  readonly log: Log;
  readonly verdict: Extract<Verdict, { reason: 'bound' | 'held' }>;
}

const MOST_NAMED = 5;

const sessions = (count: number): string => (count === 1 ? '1 session' : `${count} sessions`);

/** Says, for each project, what is not sent, why, and how to have it sent. */
export function describeWithheld(withheld: readonly WithheldLog[], redactor: Redactor): string[] {
  const byProject = new Map<string, { first: (typeof withheld)[number]; count: number }>();
  for (const one of withheld) {
    const { first = one, count = 0 } = byProject.get(one.log.project.id) ?? {};
    byProject.set(one.log.project.id, { first, count: count + 1 });
  }
  const [bound, held]: [string[], string[]] = [[], []];
  for (const { first, count } of byProject.values()) {
    const [{ id, name, root }, { verdict }] = [first.log.project, first];
    if (verdict.reason === 'bound') {
      bound.push(
        `Skipped ${sessions(count)} of ${name}, which its hook binds to ${verdict.binding.destination}: judge with that model, or add --ignore-binding to use this one.`,
      );
    } else {
      held.push(
        `Held back ${sessions(count)} in ${root || name}, which may be part of ${verdict.suspect}. If it is not, \`touchstone projects release ${id}\` lets it be judged.`,
      );
    }
  }
  const more = held.length - MOST_NAMED;
  const rest = `Sessions in ${more} more folders are held back too: \`touchstone projects\` lists them, and \`touchstone projects release --all\` lets them all be judged.`;
  return [...bound, ...(more > 1 ? [...held.slice(0, MOST_NAMED), rest] : held)].map((text) => redactor.redact(text));
}
