import type { Teammate } from '@touchstone/ledger';
import type { GroupRates } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import { localDay } from '@touchstone/views';
import type { ReportPerson } from '@touchstone/views/report';

/** One row for each person, by name. A teammate with no session in the period has one too, which shows a stale export. */
export function describeTeam(
  teammates: readonly Teammate[],
  own: { readonly name: string; readonly unread: number },
  rates: readonly GroupRates[],
  redactor: Redactor,
): ReportPerson[] {
  const nameOf = ({ person }: Teammate): string =>
    redactor.redact(person.toLowerCase() === own.name.toLowerCase() ? own.name : person);
  const names = new Set([...rates.map(({ name }) => name), ...teammates.map(nameOf)]);
  return [...names]
    .sort((a, b) => a.localeCompare(b))
    .map((name) => {
      const { withFindings, problems = [] } = rates.find((one) => one.name === name) ?? {};
      const { count = 0, of = 0, value = null, interval = null } = withFindings ?? {};
      const teammate = teammates.find((one) => nameOf(one) === name);
      return {
        name,
        exportedOn: teammate ? localDay(teammate.exportedAt) : null,
        unread: (teammate?.unread ?? 0) + (name === own.name ? own.unread : 0),
        rate: { sessions: of, affected: count, rate: value, interval },
        problems: problems.map(({ id, share }) => ({ id, sessions: share.count })),
      };
    });
}
