import type { Source } from '@touchstone/batcher';
import type { ContextLine } from '@touchstone/judge';
import type { Bookmark, StoredFinding, StoredSource } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';

// The rules may have grown since a text was stored, so it is redacted again whenever it is taken out.

export function redactSource(source: StoredSource, redactor: Redactor): Source {
  const name = source.kind === 'instruction' ? redactor.redact(source.name) : source.name;
  return { ...source, name, text: redactor.redact(source.text) };
}

/** The reader's state in a bookmark may hold queued words or a plan. The batcher sees to the progress. */
export function redactBookmark(bookmark: Bookmark, redactor: Redactor): Bookmark {
  const cursor = JSON.parse(JSON.stringify(bookmark.cursor), (key, value) =>
    key === 'text' && typeof value === 'string' ? redactor.redact(value) : value,
  );
  return { ...bookmark, cursor };
}

export function redactFinding<Stored extends StoredFinding & { readonly context?: readonly ContextLine[] }>(
  finding: Stored,
  redactor: Redactor,
): Stored {
  const clean = (text: string): string => redactor.redact(text);
  const { expectation, project, context } = finding;
  return {
    ...finding,
    title: clean(finding.title),
    said: clean(finding.said),
    diverged: clean(finding.diverged),
    reasoning: clean(finding.reasoning),
    fix: clean(finding.fix),
    cause: finding.cause && clean(finding.cause),
    quotes: finding.quotes.map(clean),
    evidence: finding.evidence.map((quote) => ({ ...quote, text: clean(quote.text) })),
    expectation: expectation && {
      ...expectation,
      quote: clean(expectation.quote),
      path: expectation.path && clean(expectation.path),
    },
    project: { ...project, name: clean(project.name), root: clean(project.root) },
    context: context?.map((line) => ({ ...line, text: clean(line.text), label: line.label && clean(line.label) })),
  };
}
