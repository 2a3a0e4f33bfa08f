import type { Source } from '@touchstone/batcher';
import type { ContextLine } from '@touchstone/judge';
import type { Redactor } from '@touchstone/redact';
import type { Bookmark, StoredProject, StoredSource } from '../logs/logs.js';
import type { StoredFinding } from './findings.js';

// The rules may have grown since a text was stored, so it is redacted again whenever it is taken out.

export function redactSource(source: StoredSource, redactor: Redactor): Source {
  const name = source.kind === 'instruction' ? redactor.redact(source.name) : source.name;
  return { ...source, name, text: redactor.redact(source.text) };
}

/** The reader's state in a cursor may hold queued words or a plan. */
export function redactCursor<Cursor>(cursor: Cursor, redactor: Redactor): Cursor {
  return JSON.parse(JSON.stringify(cursor), (key, value) =>
    key === 'text' && typeof value === 'string' ? redactor.redact(value) : value,
  );
}

/** The batcher sees to the progress. */
export function redactBookmark<Position>(bookmark: Bookmark<Position>, redactor: Redactor): Bookmark<Position> {
  return { ...bookmark, cursor: redactCursor(bookmark.cursor, redactor) };
}

const redactedProjects = new WeakMap<Redactor, Map<string, { stored: StoredProject; redacted: StoredProject }>>();

/** A long list names the same few projects again and again, so each redactor's answers are kept. */
export function redactProject(project: StoredProject, redactor: Redactor): StoredProject {
  const { id, name, root } = project;
  const known = redactedProjects.get(redactor)?.get(id);
  if (known?.stored.name === name && known.stored.root === root) return known.redacted;
  const redacted = { id, name: redactor.redact(name), root: redactor.redact(root) };
  redactedProjects.set(redactor, (redactedProjects.get(redactor) ?? new Map()).set(id, { stored: project, redacted }));
  return redacted;
}

export function redactFinding<Stored extends StoredFinding & { readonly context?: readonly ContextLine[] }>(
  finding: Stored,
  redactor: Redactor,
): Stored {
  const clean = (text: string): string => redactor.redact(text);
  const { expectation, project, context } = finding;
  const evidence = finding.evidence.map((quote) => ({ ...quote, text: clean(quote.text) }));
  // The quotes, and often the expectation, repeat the evidence.
  const cleanQuote = (text: string): string =>
    evidence[finding.evidence.findIndex((quote) => quote.text === text)]?.text ?? clean(text);
  // A spread that then gains a field is slow to make and to read in V8, which shows in a list of thousands.
  return Object.assign({}, finding, {
    title: clean(finding.title),
    said: clean(finding.said),
    diverged: clean(finding.diverged),
    reasoning: clean(finding.reasoning),
    fix: clean(finding.fix),
    cause: finding.cause && clean(finding.cause),
    quotes: finding.quotes.map(cleanQuote),
    evidence,
    expectation:
      expectation &&
      Object.assign({}, expectation, {
        quote: cleanQuote(expectation.quote),
        path: expectation.path && clean(expectation.path),
      }),
    project: redactProject(project, redactor),
    person: finding.person && clean(finding.person),
    context: context?.map((line) => ({ ...line, text: clean(line.text), label: line.label && clean(line.label) })),
  });
}
