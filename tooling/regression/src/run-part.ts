import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type CliResult, cliPath, Scratch } from '@touchstone/test-kit/scratch';
import { z } from 'zod';
import { buildLog } from './build-log.js';
import type { Case, Part } from './case.js';
import { loadCases } from './load-cases.js';
import { type CaseScore, type Found, scoreCase } from './score-case.js';
import { type Summary, summarise } from './summarise.js';

/** The flags that go through to `touchstone judge`, with absolute paths, and whether to keep the scratch folder. */
export interface RunOptions {
  readonly judgeConfig?: string;
  readonly verify?: boolean;
  readonly record?: string;
  readonly replay?: string;
  readonly keep?: boolean;
}

/** A row of the table. A held-out case has no `why` and `findings`, which give away its text. */
export type CaseReport = CaseScore & { readonly why?: string; readonly findings?: readonly Found[] };

export interface PartReport {
  readonly part: Part;
  readonly cases: readonly CaseReport[];
  readonly summary: Summary;
  /** The judge's own counts of stage A's records and of its drops, added up over the passes. */
  readonly gates: Readonly<Record<string, number>>;
  /** Every case was judged and no pass failed, as one does when a recording that it needs is missing. */
  readonly complete: boolean;
  /** What the passes that fell short wrote to standard error. */
  readonly trouble: readonly string[];
  /** The `TOUCHSTONE_HOME` that was kept. */
  readonly kept?: string;
}

const passSchema = z.object({ tally: z.record(z.string(), z.number()) });
const dryRunSchema = z.object({ packets: z.array(z.object({ text: z.string() })) });
const findingsSchema = z.object({
  findings: z.array(
    z.object({ session: z.string(), dimension: z.string(), title: z.string(), quotes: z.array(z.string()) }),
  ),
});

/** A real backend needs the caller's login and keys, but none of their Touchstone settings, which shape requests. */
function callersEnvironment(scratch: Scratch): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^TOUCHSTONE_(?!API_KEY$)/.test(name));
  return { ...Object.fromEntries(inherited), TOUCHSTONE_HOME: scratch.dataFolder };
}

function judgeFlags({ judgeConfig, verify, record, replay }: RunOptions): string[] {
  const valued = Object.entries({ '--judge-config': judgeConfig, '--record': record, '--replay': replay });
  return [
    ...valued.flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
    ...(verify === undefined ? [] : [verify ? '--verify' : '--no-verify']),
  ];
}

async function runAsCaller(args: readonly string[], scratch: Scratch): Promise<Omit<CliResult, 'signal'>> {
  const child = spawn(process.execPath, [cliPath, ...args], {
    env: callersEnvironment(scratch),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { code, stdout, stderr };
}

async function touchstone(
  args: readonly string[],
  scratch: Scratch,
  { judgeConfig }: RunOptions = {},
): Promise<{ value: unknown; failed: boolean; stderr: string }> {
  const line = [...args, '--json'];
  const { code, stdout, stderr } = await (judgeConfig === undefined ? scratch.run(line) : runAsCaller(line, scratch));
  if (stdout === '') {
    const fault = code === 2 ? 'input' : 'run';
    throw Object.assign(new Error(`\`touchstone ${args[0]}\` gave no result.\n${stderr.trim()}`), { fault });
  }
  return { value: JSON.parse(stdout), failed: code !== 0, stderr: stderr.trim() };
}

/** Asks what a further pass would send: a session in those packets has not been judged to its end. */
async function stillUnread(folder: string, scratch: Scratch): Promise<Set<string | undefined>> {
  const { packets } = dryRunSchema.parse((await touchstone(['judge', folder, '--dry-run'], scratch)).value);
  return new Set(
    packets.flatMap((packet) => [...packet.text.matchAll(/^<session id="([^"]+)"/gm)].map(([, id]) => id)),
  );
}

function reportCase(subject: Case, findings: readonly Found[] | undefined): CaseReport {
  const score = scoreCase(subject, findings);
  return subject.part !== 'held-out' ? { ...score, why: subject.why, findings } : score;
}

async function judgePart(part: Part, scratch: Scratch, options: RunOptions): Promise<PartReport> {
  const logs = loadCases(part).map((subject) => ({ subject, ...buildLog(subject) }));
  const gates: Record<string, number> = {};
  const trouble: string[] = [];
  let unread = new Set<string | undefined>();

  for (let stage = 0; ; stage++) {
    // A session whose earlier window failed does not grow: read whole, it would be another test.
    const paths = logs.flatMap(({ session, stages }) => {
      const content = stages[stage];
      return content === undefined || unread.has(session) ? [] : scratch.write(`logs/${session}.jsonl`, content);
    });
    if (paths.length === 0) break;
    const args = ['judge', ...paths.sort(), '--yes', ...judgeFlags(options)];
    const { value, failed, stderr } = await touchstone(args, scratch, options);
    const { tally } = passSchema.parse(value);
    for (const [gate, count] of Object.entries(tally)) gates[gate] = (gates[gate] ?? 0) + count;
    if (failed) trouble.push(stderr);
    unread = await stillUnread(join(scratch.home, 'logs'), scratch);
  }

  const { findings } = findingsSchema.parse((await touchstone(['findings'], scratch)).value);
  const cases = logs.map(({ subject, session }) =>
    reportCase(subject, unread.has(session) ? undefined : findings.filter((finding) => finding.session === session)),
  );
  const summary = summarise(cases);
  return { part, cases, summary, gates, complete: summary.notJudged === 0 && trouble.length === 0, trouble };
}

/** Judges one part through the built CLI, in a store of its own, and scores it. */
export async function runPart(part: Part, options: RunOptions): Promise<PartReport> {
  const scratch = new Scratch();
  try {
    return { ...(await judgePart(part, scratch, options)), kept: options.keep ? scratch.dataFolder : undefined };
  } finally {
    if (!options.keep) scratch.remove();
  }
}
