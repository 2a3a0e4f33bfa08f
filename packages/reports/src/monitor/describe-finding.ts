import type { ContextLine } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { redactFinding } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { type FindingDetail, type FindingRow, markQuotes } from '@touchstone/views';

const QUOTE_LENGTH = 200;

export function findingRow(finding: StoredFinding, redactor: Redactor): FindingRow {
  const { id, at, session, project, dimension, secondary, mark } = finding;
  const quote = [...redactor.redact(finding.quotes[0] ?? '')];
  return {
    ...{ id, at, session, dimension, secondary, mark },
    project: { id: project.id, name: redactor.redact(project.name) },
    person: finding.person && redactor.redact(finding.person),
    mark_is_theirs: finding.markIsTheirs,
    title: redactor.redact(finding.title),
    quote: quote.slice(0, QUOTE_LENGTH).join('') + (quote.length > QUOTE_LENGTH ? '…' : ''),
  };
}

export function findingDetail(
  stored: StoredFinding & { readonly context: readonly ContextLine[] },
  redactor: Redactor,
): FindingDetail {
  const finding = redactFinding(stored, redactor);
  const { turn, said, diverged, reasoning, resolved, fix, model, evidence } = finding;
  const quotesAt = (position: number): string[] =>
    evidence.flatMap((quote) => (quote.position === position ? quote.text : []));
  return {
    ...findingRow(stored, redactor),
    ...{ turn, said, diverged, reasoning, resolved, fix, model },
    evidence: evidence.map((quote) => ({ text: quote.text, turn: quote.turn, speaker: quote.speaker })),
    expectation: finding.expectation ?? null,
    context: finding.context.map(({ text, ...line }) => ({
      ...line,
      parts: markQuotes(text, quotesAt(line.position)),
    })),
  };
}
