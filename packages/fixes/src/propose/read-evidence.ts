import { posix } from 'node:path';
import { placePath } from '@touchstone/checks';
import type { StoredFinding } from '@touchstone/ledger';
import { readShell } from '@touchstone/shell';
import { mistakeKeys } from '../backtest/run-checks.js';
import { ends, type Step, stepLine, stepsOf } from '../backtest/steps.js';
import type { PastSession } from '../backtest/turns.js';

/** What a project's logs show, for a model that is to write checks. */
export interface Evidence {
  /** By finding, the steps around its act. */
  readonly steps: ReadonlyMap<string, readonly string[]>;
  /** The kinds of file that are edited and the commands that are run, the commonest first, each with its sessions. */
  readonly usage: readonly string[];
}

const AROUND = { before: 24, after: 8 };
const MOST = { kinds: 8, commands: 60 };
/** These say nothing about a project. */
const EVERYDAY = new Set(
  ': cd ls cat echo printf head tail grep rg find sed awk wc sort uniq cut tr mkdir rm cp mv pwd which sleep true test [ xargs jq tee'.split(
    ' ',
  ),
);

function usesOf(step: Step): string[] {
  if (step.kind !== 'result' || step.failed || step.call.action === 'read') return [];
  if (step.call.action === 'edit')
    return step.call.paths
      .map((path) => placePath(path, step.place))
      .flatMap((path) => (/^[~/]/.test(path) ? [] : `edit **/*${posix.extname(path)}`));
  return readShell(step.call.command).commands.flatMap(({ program, words }) => {
    const end = words.findIndex((word, index) => index > 3 || word.length > 30 || /\s|^\d+$/.test(word));
    return EVERYDAY.has(program) ? [] : `run ${words.slice(0, end < 0 ? undefined : end).join(' ')}`;
  });
}

/** An edit that a finding is about is shown with its text, and a message or command at more length. */
function markedLine(step: Step, line: string): string {
  if (step.kind === 'message') return `▶ agent: ${ends(step.text, 300)}`;
  if (step.kind !== 'call' || step.call.action === 'read') return `▶ ${line}`;
  if (step.call.action === 'command') return `▶ run: ${ends(step.call.command, 600)}`;
  return `▶ ${line}\n  takes out: ${ends(step.call.removed, 300)}\n  adds: ${ends(step.call.added, 300)}`;
}

/** Of the agent's messages, a check sees only the last of a turn. */
function lineOf(step: Step, isQuoted: boolean): string | undefined {
  if (step.kind === 'stop') return `ends its turn, saying: ${ends(step.text, 400, 400)}`;
  const line = stepLine(step);
  if (isQuoted) return line && markedLine(step, line);
  return step.kind === 'message' || (step.kind === 'call' && step.call.action === 'read') ? undefined : line;
}

export async function readEvidence(
  sessions: Iterable<PastSession>,
  findings: readonly StoredFinding[],
  signal?: AbortSignal,
): Promise<Evidence> {
  const steps = new Map<string, string[]>();
  const used = new Map<string, number>();
  const quoted = new Set(findings.flatMap(({ act, evidence }) => [act, ...evidence].map(({ key }) => key)));
  const mistakes = findings.map((finding) => ({ id: finding.id, keys: mistakeKeys(finding) }));
  for (const session of sessions) {
    signal?.throwIfAborted();
    const own = new Set<string>();
    const lines: string[] = [];
    const places = new Map<string, number>();
    for await (const step of stepsOf(session)) {
      for (const use of usesOf(step)) own.add(use);
      const line = lineOf(step, quoted.has(step.key));
      if (line && line !== lines.at(-1)) lines.push(line);
      if (quoted.has(step.key)) places.set(step.key, lines.length - 1);
    }
    for (const { id, keys } of mistakes) {
      const marks = keys.flatMap((key) => places.get(key) ?? []);
      if (marks.length === 0 || steps.has(id)) continue;
      const isNear = (index: number): boolean =>
        marks.some((mark) => index >= mark - AROUND.before && index <= mark + AROUND.after);
      steps.set(
        id,
        lines.flatMap((line, index) => (isNear(index) ? line : isNear(index - 1) ? '…' : [])),
      );
    }
    for (const use of own) used.set(use, (used.get(use) ?? 0) + 1);
  }
  const ranked = [...used].sort((a, b) => b[1] - a[1]).map(([use, count]) => `${use} (${count})`);
  const top = (start: string, most: number): string[] => ranked.filter((use) => use.startsWith(start)).slice(0, most);
  return { steps, usage: [...top('edit', MOST.kinds), ...top('run', MOST.commands)] };
}
