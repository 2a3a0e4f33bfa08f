import type { Asker, Question } from '@touchstone/problems';
import { type CheckRun, runChecks } from '../backtest/run-checks.js';
import type { TriedCheck } from '../propose/proposal.js';
import { FIRINGS_PROMPT, SAMPLE_SIZE, Trial } from '../propose/trial.js';
import type { Audit, AuditedRule } from './audit.js';
import { type AskOptions, estimate, type RuleCalls, settle } from './read-rules.js';
import { fingerprint, readSubject } from './subject.js';

/** A rule, with how each of its checks that ever fired has fared. */
export interface RuleOffer extends Pick<AuditedRule, 'file' | 'line' | 'quote' | 'applied' | 'broken'> {
  readonly checks: readonly TriedCheck[];
}

export interface Enforcement extends RuleCalls {
  readonly root: string;
  /** Those whose sessions were read. */
  readonly agents: readonly string[];
  /** All that has been tried, now or earlier. */
  offers(): RuleOffer[];
}

const TOP = 5;
const OUTPUT_TOKENS = 600;

/** Plans to try the checks of the most broken rules. A trial is kept, so that what is applied is what was shown. */
export async function planEnforcement(
  audit: Audit,
  options: AskOptions & { readonly limit?: number },
): Promise<Enforcement> {
  const { ledger, redactor, model, signal, limit = TOP } = options;
  const { root, project, history, files, withheld } = await readSubject(options);
  const rules = audit.rules.filter(({ broken }) => broken).slice(0, limit);
  const ruleOf = new Map(rules.flatMap((rule) => rule.checks.map((check) => [check, rule] as const)));
  const { runs } = await runChecks(
    [...ruleOf.keys()],
    history.logs.flatMap((log) => (rules.some(({ countedIn }) => countedIn.includes(log.session)) ? log.open() : [])),
    { signal, covers: (check, { id }) => ruleOf.get(check)?.countedIn.includes(id) === true },
  );
  const tried = new Map(files.map(({ path, reading }) => [path, { ...reading?.tried }]));
  const due = runs.flatMap((run) => {
    const rule = ruleOf.get(run.check) as AuditedRule;
    const { fired = 0 } = tried.get(rule.file)?.[fingerprint(run.check)] ?? {};
    // A sample that was short is taken again once there is more to take it from.
    return !withheld && fired < Math.min(SAMPLE_SIZE, run.firings.length) ? { rule, run } : [];
  });
  const tryOut = (asker: Asker, { quote, sessions }: AuditedRule, run: CheckRun): Promise<TriedCheck> =>
    new Trial(asker, project.id, `breaking this rule of the project's instructions: ${quote}`).try(
      run,
      sessions.counted,
    );

  // A rehearsal that asks no one gives the very packets that will be sent.
  const packets: string[] = [];
  const ask = async ({ user }: Question<unknown>): Promise<unknown> => {
    packets.push(user);
    return { firings: [] };
  };
  for (const { rule, run } of due) await tryOut({ options: { redactor, model }, ask } as unknown as Asker, rule, run);

  const offers = (): RuleOffer[] =>
    rules.map(({ file, line, quote, applied, broken, checks }) => ({
      ...{ file, line, quote, applied, broken },
      checks: checks.flatMap((check) => tried.get(file)?.[fingerprint(check)] ?? []),
    }));
  return {
    root,
    agents: [...new Set(history.logs.map(({ info }) => info.agent))],
    offers,
    plan: {
      files: [...new Set(due.map(({ rule }) => rule.file))],
      sessions: new Set(due.flatMap(({ run }) => run.firings.map(({ session }) => session))).size,
      withheld: offers().some(({ checks }) => checks.length === 0) ? withheld : undefined,
      ...estimate(FIRINGS_PROMPT, packets, OUTPUT_TOKENS, model),
    },
    work: (asker) =>
      settle(
        due.map(async ({ rule, run }) => {
          const own = tried.get(rule.file) ?? {};
          own[fingerprint(run.check)] = await tryOut(asker, rule, run);
          const reading = files.find(({ path }) => path === rule.file)?.reading;
          if (reading) await ledger.drafts.put(project.id, 'audit', rule.file, { ...reading, tried: own });
        }),
        options,
      ),
  };
}
