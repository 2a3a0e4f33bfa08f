import type { StoredFinding } from '@touchstone/ledger';
import type { Outline, Problem, ProblemStore } from '@touchstone/problems';
import { readWhole } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import { localDay } from '@touchstone/views';
import type { ReportProblem, ReportQuote } from '@touchstone/views/report';

const MOST_EXAMPLES = 2;
const MOST_QUOTES = 3;
const QUOTE_LENGTH = 320;

const SPEAKERS = {
  person: 'the user',
  agent: 'the agent',
  tool: 'a tool',
  instructions: 'instructions',
  harness: 'the harness',
};
const SOURCES = { prompt: 'the user', instruction: 'instructions', reference: 'something the agent had read' };

/** Redacts before it cuts, since half a secret would not be recognised. */
function quote(text: string, source: string, redactor: Redactor): ReportQuote {
  const characters = [
    ...redactor
      .redact(text)
      .trim()
      .replace(/\s*\n\s*/g, ' '),
  ];
  return { text: characters.slice(0, QUOTE_LENGTH).join('') + (characters.length > QUOTE_LENGTH ? '…' : ''), source };
}

function expectationOf(finding: StoredFinding | undefined, redactor: Redactor): ReportQuote | null {
  const expectation = finding?.expectation;
  if (!expectation) return null;
  const file = expectation.path && redactor.redact(expectation.path).split(/[\\/]/).at(-1);
  return quote(expectation.quote, file || SOURCES[expectation.source], redactor);
}

const overlap = (a: string, b: string): boolean => a.includes(b) || b.includes(a);

/** The first few that are from different sessions. */
function chooseExamples(findings: readonly Outline[]): Outline[] {
  const chosen = new Map<string, Outline>();
  for (const finding of findings) {
    if (chosen.size < MOST_EXAMPLES && !chosen.has(finding.session)) chosen.set(finding.session, finding);
  }
  return [...chosen.values()];
}

function examplesOf(findings: readonly StoredFinding[], redactor: Redactor): ReportProblem['examples'] {
  return findings.map(({ id, at, evidence, expectation, person }) => {
    const fresh = evidence.filter(({ text }) => !expectation || !overlap(text, expectation.quote));
    const shown = (fresh.length > 0 ? fresh : evidence).toSorted((a, b) => a.position - b.position);
    const quotes = shown.slice(-MOST_QUOTES).map(({ text, speaker }) => quote(text, SPEAKERS[speaker], redactor));
    return { finding: id, day: localDay(at), person: person && redactor.redact(person), quotes };
  });
}

/** A problem with a few of its quotes, redacted by today's rules. */
export async function reportProblem(
  store: ProblemStore,
  problem: Problem<Outline>,
  redactor: Redactor,
): Promise<Omit<ReportProblem, 'fix'>> {
  const { id, dimension, findings, sessions, recoveryTurns } = problem;
  // The quotes should bear the title out, so the finding that gave it comes first.
  const titled = findings.find(({ title }) => title === problem.title);
  const quoted = titled ? [titled, ...findings] : findings;
  const [citing] = await readWhole(store, quoted.filter(({ hasExpectation }) => hasExpectation).slice(0, 1));
  return {
    id,
    title: redactor.redact(problem.title),
    dimension,
    incidents: findings.length,
    sessions,
    projects: problem.projects.map(({ name }) => redactor.redact(name)),
    firstDay: localDay(problem.firstAt),
    lastDay: localDay(problem.lastAt),
    recoveryTurns,
    expectation: expectationOf(citing, redactor),
    examples: examplesOf(await readWhole(store, chooseExamples(quoted)), redactor),
  };
}
