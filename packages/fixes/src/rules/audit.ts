import { textTokens } from '@touchstone/batcher';
import { type Check, Evaluator } from '@touchstone/checks';
import { redactFinding, type StoredFinding, type StoredProject } from '@touchstone/ledger';
import type { InstructionEvent, SessionEvent } from '@touchstone/transcripts';
import { squeeze } from '../apply/passage.js';
import type { Example } from '../backtest/backtest.js';
import { verdictsAt } from '../backtest/run-checks.js';
import { ends, stepsOf } from '../backtest/steps.js';
import type { PastSession } from '../backtest/turns.js';
import { pastRules } from './had-rule.js';
import { type RulesOptions, readSubject } from './subject.js';

/** One rule, with what history says of it. */
export interface AuditedRule {
  readonly file: string;
  readonly line: number;
  readonly quote: string;
  /** Moments, each counted once however many of the rule's checks met it. Null where no check can tell. */
  readonly applied: number | null;
  readonly broken: number | null;
  /** Its checks see only the breaches, so `applied` equals `broken` and gives no rate. */
  readonly onlyForbids: boolean;
  /** `unknown` are those of the counted for which nothing can tell whether they had the rule. */
  readonly sessions: Readonly<Record<'counted' | 'unknown' | 'without', number>> & { readonly broken: number | null };
  /** What the same checks find in the sessions that lacked the rule, or had it in other words. */
  readonly without: Readonly<Record<'applied' | 'broken', number>> | null;
  /** The ids of the findings that cite it. */
  readonly findings: readonly string[];
  /** An estimate for the quoted passage. */
  readonly tokens: number;
  readonly checks: readonly Check[];
  /** What was wrong with the checks that the model wrote. */
  readonly faults: readonly string[];
  /** Its latest breaches, newest first. */
  readonly examples: readonly Example[];
  /** The ids of the sessions that were counted. */
  readonly countedIn: readonly string[];
}

export interface Audit {
  readonly project: StoredProject;
  readonly sessions: number;
  /** Sessions whose logs are gone, or could not be read. */
  readonly logsGone: number;
  /** One that no model has read as it stands has no `model`, and no rules. */
  readonly files: readonly {
    readonly path: string;
    readonly tokens: number;
    readonly model?: string;
    readonly readAt?: string;
    /** How many of the model's quotes were not in it. */
    readonly dropped: number;
  }[];
  /** The most broken first, and last those that no check covers. */
  readonly rules: readonly AuditedRule[];
}

/** By the key of its event, each moment at which a rule applied, with the breach if there was one. */
type Moments = Map<string, Example | undefined>;

const EXAMPLES = 3;

/** Holds one session against the checks of each rule, and notes the instruction files that its log recorded. */
async function replay(
  session: PastSession,
  rules: readonly { readonly checks: readonly Check[] }[],
): Promise<{ moments: Moments[]; logged: InstructionEvent[] }> {
  const logged: InstructionEvent[] = [];
  async function* events(): AsyncIterable<SessionEvent> {
    for await (const event of session.asHooks ?? session.events) {
      if (event.kind === 'instruction' && event.origin === 'log') logged.push(event);
      yield event;
    }
  }
  const moments = rules.map((): Moments => new Map());
  const evaluator = new Evaluator(
    rules.flatMap(({ checks }, rule) => checks.map((check, index) => ({ ...check, id: `${rule}-${index}` }))),
  );
  for await (const step of stepsOf({ ...session, asHooks: events() }))
    for (const { check, fired, subject } of verdictsAt(step, evaluator)) {
      const own = moments[Number.parseInt(check.id, 10)];
      const breach = fired ? { session: session.id, at: step.at, key: step.key, text: ends(subject, 200) } : undefined;
      own?.set(step.key, own.get(step.key) ?? breach);
    }
  return { moments, logged };
}

/** Whether the passage that a finding quotes overlaps a rule's. Both texts are squeezed. */
function cites({ expectation }: StoredFinding, quote: string, text: string): boolean {
  const cited = expectation?.source === 'instruction' ? squeeze(expectation.quote) : '';
  const [from, start] = [text.indexOf(cited), text.indexOf(quote)];
  return (
    cited.includes(quote) || (cited !== '' && from >= 0 && from < start + quote.length && start < from + cited.length)
  );
}

/** Counts afresh, with no model, how the rules that have been read fared in a project's history. */
export async function auditRules(options: RulesOptions): Promise<Audit> {
  const { ledger, redactor, signal } = options;
  const subject = await readSubject(options);
  const { project, history, files } = subject;
  const tallies = files.flatMap(({ path: file, text, reading }) =>
    (reading?.rules ?? []).map((rule) => ({
      ...{ ...rule, file, text },
      moments: new Map() as Moments,
      others: new Map() as Moments,
      counted: new Set<string>(),
      unknown: new Set<string>(),
    })),
  );
  const rulesOf = await pastRules(subject, redactor);
  for (const { info, session, open } of tallies.length > 0 ? history.logs : []) {
    signal?.throwIfAborted();
    const { moments, logged } = await replay(open(), tallies);
    const had = await rulesOf(info, logged);
    for (const [index, tally] of tallies.entries()) {
      const answer = had(tally.file, tally.quote);
      const into = answer === false ? tally.others : tally.moments;
      if (answer !== false) tally.counted.add(session);
      if (answer === undefined) tally.unknown.add(session);
      // Forks share events, which count once.
      for (const [key, breach] of moments[index] ?? []) into.set(key, into.get(key) ?? breach);
    }
  }

  const sessions = new Set(history.logs.map(({ session }) => session)).size;
  const findings = (await ledger.findings.list({ projectIds: [project.id] })).map((one) =>
    redactFinding(one, redactor),
  );
  const rules = tallies.map(({ file, text, quote, checks, faults, moments, others, counted, unknown }): AuditedRule => {
    const breaches = [...moments.values()].flatMap((breach) => breach ?? []);
    const apart = [...others].filter(([key]) => !moments.has(key));
    const known = (count: number): number | null => (checks.length > 0 ? count : null);
    const [bareQuote, bareText] = [squeeze(quote), squeeze(text)];
    return {
      file,
      line: text.slice(0, text.indexOf(quote)).split('\n').length,
      quote,
      applied: known(moments.size),
      broken: known(breaches.length),
      onlyForbids: checks.length > 0 && checks.every(({ unless_ran }) => !unless_ran),
      sessions: {
        counted: counted.size,
        unknown: unknown.size,
        without: sessions - counted.size,
        broken: known(new Set(breaches.map(({ session }) => session)).size),
      },
      without: checks.length > 0 ? { applied: apart.length, broken: apart.filter(([, one]) => one).length } : null,
      findings: findings.flatMap((one) => (cites(one, bareQuote, bareText) ? one.id : [])),
      tokens: textTokens(quote),
      checks,
      faults,
      examples: breaches.sort((a, b) => (b.at ?? '').localeCompare(a.at ?? '')).slice(0, EXAMPLES),
      countedIn: [...counted],
    };
  });
  return {
    project,
    sessions,
    logsGone: history.gone.length,
    files: files.map(({ path, text, reading }) => {
      const { model, readAt, dropped = 0 } = reading ?? {};
      return { path, tokens: textTokens(text), model, readAt, dropped };
    }),
    rules: rules.sort((a, b) => (b.broken ?? -1) - (a.broken ?? -1) || b.findings.length - a.findings.length),
  };
}
