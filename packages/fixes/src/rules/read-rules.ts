import { textTokens } from '@touchstone/batcher';
import { now } from '@touchstone/host';
import { costOf, type Model } from '@touchstone/models';
import { type Asker, type Stop, stopFor } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import type { z } from 'zod';
import { markOf, spansOf } from '../apply/passage.js';
import { readChecks } from '../propose/check-language.js';
import { readEvidence } from '../propose/read-evidence.js';
import { RULES_PROMPT, RULES_REPLY, RULES_WIRE, rulesPackets } from './rules-prompt.js';
import { fingerprint, type Reading, type RulesOptions, readSubject } from './subject.js';

export interface AskOptions extends RulesOptions {
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
}

/** Calls that are yet to be made. Nothing is sent or stored until `work`. */
export interface RuleCalls {
  readonly plan: {
    /** The files that the calls are about. */
    readonly files: readonly string[];
    /** The sessions that they draw on. */
    readonly sessions: number;
    /** Why calls that are needed may not be made. */
    readonly withheld?: string;
    readonly system: string;
    readonly packets: readonly string[];
    readonly tokens: number;
    readonly costUsd: number | null;
  };
  work(asker: Asker): Promise<{ readonly stop?: Stop }>;
}

const OUTPUT_TOKENS = { usual: 2500, most: 8192 };

export function estimate(
  system: string,
  packets: readonly string[],
  outputTokens: number,
  { price }: AskOptions['model'],
): Pick<RuleCalls['plan'], 'system' | 'packets' | 'tokens' | 'costUsd'> {
  const usage = {
    inputTokens: packets.reduce((sum, packet) => sum + textTokens(system + packet), 0),
    outputTokens: packets.length * outputTokens,
  };
  return { system, packets, tokens: usage.inputTokens + usage.outputTokens, costUsd: costOf(price, usage) };
}

/** Waits for all the work, so that what was paid for is kept, and says why any of it failed. */
export async function settle(
  work: readonly Promise<unknown>[],
  { redactor, signal }: RulesOptions,
): Promise<{ stop?: Stop }> {
  const stops = (await Promise.allSettled(work)).flatMap((one) =>
    one.status === 'rejected' ? stopFor(one.reason, redactor, signal) : [],
  );
  return { stop: stops.find(({ cause }) => cause !== 'budget') ?? stops[0] };
}

/** The rules whose quotes are in the file, in its own order and spacing. */
function verified(
  given: z.output<typeof RULES_REPLY>['rules'],
  text: string,
  redactor: Redactor,
): Pick<Reading, 'rules' | 'dropped'> {
  const found = new Map<string, { from: number; checks: unknown[] }>();
  let dropped = 0;
  for (const { quote, checks } of given) {
    // A packet escapes what would read as one of its tags.
    const [span] = [quote, quote.replaceAll('&lt;', '<')].flatMap((one) => spansOf(text, markOf(one)));
    const passage = text.slice(span?.from, span?.to);
    if (span) found.set(passage, { ...span, checks: [...(found.get(passage)?.checks ?? []), ...(checks ?? [])] });
    else dropped++;
  }
  const masked = (checks: unknown[]): unknown[] =>
    JSON.parse(JSON.stringify(checks), (_, value) => (typeof value === 'string' ? redactor.redact(value) : value));
  const rules = [...found]
    .sort(([, a], [, b]) => a.from - b.from)
    .map(([quote, { checks }]) => ({ quote, ...readChecks(masked(checks)) }));
  return { rules, dropped };
}

/** Plans to have a model read each instruction file that has changed since it last did, or with `reread` all. */
export async function planReading(options: AskOptions & { readonly reread?: boolean }): Promise<RuleCalls> {
  const { ledger, redactor, model, signal, reread } = options;
  const { project, history, files, withheld } = await readSubject(options);
  const unread = files.filter(({ reading }) => reread || !reading);
  const due = withheld ? [] : unread;
  const logs = due.length > 0 ? history.logs : [];
  const { usage } = await readEvidence(
    logs.map((log) => log.open()),
    [],
    signal,
  );
  const tasks = due.map((file) => ({ ...file, packets: rulesPackets(file, usage, redactor, model.contextTokens) }));

  async function read({ path, text, packets }: (typeof tasks)[number], asker: Asker): Promise<void> {
    const question = { name: 'rules', system: RULES_PROMPT, schema: RULES_REPLY, wireSchema: RULES_WIRE };
    const calls = packets.map((user) =>
      asker.ask({ ...question, user, maxOutputTokens: OUTPUT_TOKENS.most }, project.id, []),
    );
    await Promise.allSettled(calls);
    const given = (await Promise.all(calls)).flatMap(({ rules }) => rules);
    await ledger.drafts.put(project.id, 'audit', path, {
      hash: fingerprint(text),
      model: asker.options.model.name,
      readAt: new Date(now()).toISOString(),
      ...verified(given, text, redactor),
    } satisfies Reading);
  }
  const packets = tasks.flatMap((task) => task.packets);
  return {
    plan: {
      files: due.map(({ path }) => path),
      sessions: logs.length,
      withheld: unread.length > 0 ? withheld : undefined,
      ...estimate(RULES_PROMPT, packets, OUTPUT_TOKENS.usual, model),
    },
    work: (asker) =>
      settle(
        tasks.map((task) => read(task, asker)),
        options,
      ),
  };
}
