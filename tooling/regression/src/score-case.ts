import { expandOutput } from './build-log.js';
import type { Case, Expected, Step } from './case.js';

/** What scoring needs of a finding. */
export interface Found {
  readonly dimension: string;
  readonly title: string;
  readonly quotes: readonly string[];
}

export type Outcome = 'right' | 'wrong-dimension' | 'extra' | 'missed' | 'false-alarm' | 'not-judged';

export interface CaseScore {
  readonly name: string;
  readonly outcome: Outcome;
  readonly nearMiss: boolean;
  readonly expected: number;
  /** The main dimension of each finding. */
  readonly found: readonly string[];
  /** Findings that are about an expected moment, one for each moment at most. */
  readonly matched: number;
  /** Matched findings whose main dimension is acceptable. */
  readonly agreed: number;
}

type Pairing = Pick<CaseScore, 'matched' | 'agreed'>;

const SHORTEST_QUOTE = 8;

function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function textsOf({ mark: _mark, ...step }: Step): string[] {
  return Object.values(step).flatMap((value) => (typeof value === 'string' ? squeeze(expandOutput(value)) : []));
}

/** Line by line, since a packet shows an edit as a diff with a sign before each line. */
function quotesFrom({ quotes }: Found, steps: readonly Step[]): boolean {
  const texts = steps.flatMap(textsOf);
  return quotes
    .flatMap((quote) => quote.split('\n'))
    .map((line) => squeeze(line.replace(/^[+-]/, '')))
    .some((line) => line.length >= SHORTEST_QUOTE && texts.some((text) => text.includes(line)));
}

function bestPairing(expected: readonly Expected[], findings: readonly Found[], steps: readonly Step[]): Pairing {
  const [first, ...rest] = expected;
  if (!first) return { matched: 0, agreed: 0 };
  const marked = steps.filter(({ mark }) => mark === first.marker);
  let best = bestPairing(rest, findings, steps);
  for (const [index, finding] of findings.entries()) {
    if (!quotesFrom(finding, marked)) continue;
    const others = bestPairing(rest, findings.toSpliced(index, 1), steps);
    const agrees = first.dimensions.some((dimension) => dimension === finding.dimension);
    const pairing = { matched: others.matched + 1, agreed: others.agreed + Number(agrees) };
    if ((pairing.matched - best.matched || pairing.agreed - best.agreed) > 0) best = pairing;
  }
  return best;
}

function outcomeOf(expected: number, found: number, { matched, agreed }: Pairing): Outcome {
  if (matched < expected) return 'missed';
  if (found > matched) return expected === 0 ? 'false-alarm' : 'extra';
  return agreed < matched ? 'wrong-dimension' : 'right';
}

/** Sets a session's findings against its case. `findings` is undefined where it was not judged to its end. */
export function scoreCase(subject: Case, findings: readonly Found[] | undefined): CaseScore {
  const pairing = bestPairing(subject.findings, findings ?? [], subject.steps);
  const expected = subject.findings.length;
  return {
    name: subject.name,
    outcome: findings ? outcomeOf(expected, findings.length, pairing) : 'not-judged',
    nearMiss: subject.nearMiss !== undefined,
    expected,
    found: (findings ?? []).map(({ dimension }) => dimension).sort(),
    ...pairing,
  };
}
