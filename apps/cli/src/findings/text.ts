import type { ContextLine, Evidence, Expectation, StoredFinding } from '@touchstone/core';
import { time } from '../terminal/format.js';
import { colour, fields, hang, oneLine, plain } from '../terminal/terminal.js';

/** How many findings a terminal shows unasked. A pipe gets them all, so that a search through it misses none. */
export const LISTED_FINDINGS = 50;
const BRIEF_QUOTE = 200;

function heading({ id, dimension, secondary, mark, person }: StoredFinding): string {
  const also = secondary.length > 0 ? colour.dim(` (also ${secondary.join(', ')})`) : '';
  return `${colour.cyan(id)}  ${colour.yellow(dimension)}${also}${mark ? `  [${mark}]` : ''}${person ? `  from ${oneLine(person)}` : ''}`;
}

/** A quote on one line, with its speaker. */
export function quoteLine({ speaker, text }: Evidence): string {
  const line = oneLine(text);
  const characters = line.length > BRIEF_QUOTE ? [...line] : [];
  const shown = characters.length > BRIEF_QUOTE ? `${characters.slice(0, BRIEF_QUOTE).join('')}…` : line;
  return hang(colour.dim(`  ${speaker === 'instructions' ? 'rules' : speaker}:`.padEnd(10)), `"${shown}"`);
}

/** A finding in a list. */
export function findingSummary(finding: StoredFinding): string[] {
  return [
    `${heading(finding)}  ${colour.dim(`${oneLine(finding.project.name)}, ${time(finding.at)}`)}`,
    hang('  ', colour.bold(oneLine(finding.title))),
    ...finding.evidence.map(quoteLine),
    hang(colour.dim('  fix:'.padEnd(10)), colour.green(oneLine(finding.fix))),
    '',
  ];
}

function describeExpectation({ source, quote, turn, path }: Expectation): string {
  const where = {
    prompt: `turn ${turn}`,
    instruction: oneLine(path ?? 'instructions'),
    reference: `recalled in turn ${turn}`,
  };
  return `"${oneLine(quote)}" (${where[source]})`;
}

/** Marks the quotes with brackets as well as colour, so that they show in a pipe too. */
export function highlight(text: string, quotes: readonly string[]): string {
  const ranges = quotes
    .map((quote) => [text.indexOf(quote), text.indexOf(quote) + quote.length] as const)
    .filter(([start]) => start >= 0);
  let [shown, done] = ['', 0];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    const marked = `»${plain(text.slice(from, end))}«`.split('\n').map((line) => colour.bold(colour.yellow(line)));
    shown += plain(text.slice(done, from)) + marked.join('\n');
    done = end;
  }
  return shown + plain(text.slice(done));
}

const bar = (): string => colour.dim('  │ ');

function contextLines(context: readonly ContextLine[], evidence: readonly Evidence[]): string[] {
  return context.flatMap(({ turn, position, kind, label, text }, index) => {
    const skipped = index > 0 && position - (context[index - 1]?.position ?? 0) > 1;
    const quotes = evidence.flatMap((quote) => (quote.position === position ? [quote.text] : []));
    const title = `turn ${turn}, ${kind}${label ? ` (${oneLine(label)})` : ''}`;
    return [
      ...(skipped ? [colour.dim('  ⋮')] : []),
      kind === 'person' ? colour.bold(title) : colour.dim(title),
      ...(text === '' ? [] : [hang(bar(), highlight(text.trimEnd(), quotes), bar())]),
    ];
  });
}

/** A finding in full, with its quotes in the turns around them. */
export function findingDetail(finding: StoredFinding & { readonly context: readonly ContextLine[] }): string[] {
  const { expectation, project, session, resolved } = finding;
  return [
    heading(finding),
    hang('', colour.bold(oneLine(finding.title))),
    '',
    ...fields([
      ['Where', `${oneLine(project.name)}, ${time(finding.at)}, session ${session}, turn ${finding.turn}`],
      ['Asked', oneLine(finding.said)],
      ['Happened', `${oneLine(finding.diverged)}${resolved ? ' It was put right in the session.' : ''}`],
      ['Set out in', expectation && describeExpectation(expectation)],
      ['Severity', finding.severity],
      ['Reasoning', oneLine(finding.reasoning)],
      ['Fix', colour.green(oneLine(finding.fix))],
      ['Judged by', oneLine(finding.model)],
    ]),
    '',
    ...(finding.person
      ? [
          ...finding.evidence.flatMap(({ turn, speaker, text }) => [
            colour.dim(`turn ${turn}, ${speaker}`),
            hang(bar(), plain(text), bar()),
          ]),
          '',
          hang(
            '',
            'This was imported. An export holds only the quotes, and they cannot be checked against a log here.',
          ),
        ]
      : contextLines(finding.context, finding.evidence)),
  ];
}

type PublicField = Exclude<keyof StoredFinding, 'reading' | 'act'> | 'context';

/** The public JSON of a finding. Each field is named, since a rest pattern is slow enough to show in a long list. */
export function findingJson(finding: StoredFinding & { readonly context?: readonly ContextLine[] }): object {
  return {
    id: finding.id,
    session: finding.session,
    turn: finding.turn,
    at: finding.at,
    dimension: finding.dimension,
    secondary: finding.secondary,
    title: finding.title,
    said: finding.said,
    diverged: finding.diverged,
    reasoning: finding.reasoning,
    resolved: finding.resolved,
    quotes: finding.quotes,
    expectation: finding.expectation,
    fix: finding.fix,
    severity: finding.severity ?? 'medium',
    cause: finding.cause,
    model: finding.model,
    promptVersion: finding.promptVersion,
    verified: finding.verified,
    corrected: finding.corrected,
    project: finding.project,
    person: finding.person,
    mark: finding.mark,
    markIsTheirs: finding.markIsTheirs,
    context: finding.context,
    evidence: finding.evidence.map(({ text, turn, speaker }) => ({ text, turn, speaker })),
    foundAt: new Date(finding.foundAt).toISOString(),
  } satisfies Record<PublicField, unknown>;
}
