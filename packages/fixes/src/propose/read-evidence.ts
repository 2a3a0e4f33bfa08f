import { posix } from 'node:path';
import { placePath } from '@touchstone/checks';
import type { StoredFinding } from '@touchstone/ledger';
import { readShell } from '@touchstone/shell';
import { ends, type Step, stepLine, stepsOf } from '../backtest/steps.js';
import type { PastSession } from '../backtest/turns.js';

/** What a project's logs show, for a model that is to write checks. */
export interface Evidence {
  /** By finding, the steps around its act. */
  readonly steps: ReadonlyMap<string, readonly string[]>;
  /** The kinds of file that are edited and the commands that are run, the commonest first, each with its sessions. */
  readonly usage: readonly string[];
}

const AROUND = { before: 40, after: 10 };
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
  if (step.kind === 'message') return `▶ agent: ${ends(step.text, 500, 400)}`;
  if (step.kind !== 'call' || step.call.action === 'read') return `▶ ${line}`;
  if (step.call.action === 'command') return `▶ run: ${ends(step.call.command, 600)}`;
  return `▶ ${line}\n  takes out: ${ends(step.call.removed, 300)}\n  adds: ${ends(step.call.added, 300)}`;
}

export async function readEvidence(
  sessions: Iterable<PastSession>,
  findings: readonly StoredFinding[],
  signal?: AbortSignal,
): Promise<Evidence> {
  const steps = new Map<string, string[]>();
  const used = new Map<string, number>();
  const quoted = new Set(findings.flatMap(({ act, evidence }) => [act, ...evidence].map(({ key }) => key)));
  for (const session of sessions) {
    signal?.throwIfAborted();
    const own = new Set<string>();
    let recent: string[] = [];
    let following: { lines: string[]; left: number }[] = [];
    for await (const step of stepsOf(session)) {
      for (const use of usesOf(step)) own.add(use);
      const isRead = step.kind === 'call' && step.call.action === 'read';
      const plain =
        step.kind === 'stop' ? '(the turn ends)' : isRead && !quoted.has(step.key) ? undefined : stepLine(step);
      const line = plain && step.kind !== 'stop' && quoted.has(step.key) ? markedLine(step, plain) : plain;
      if (line && line !== recent.at(-1)) {
        recent = [...recent.slice(-AROUND.before), line];
        following = following.filter((one) => one.left-- > 0);
        for (const { lines } of following) lines.push(line);
      }
      for (const { id, act } of quoted.has(step.key) ? findings : []) {
        if (act.key !== step.key || steps.has(id)) continue;
        const lines = [...recent];
        steps.set(id, lines);
        following.push({ lines, left: AROUND.after });
      }
    }
    for (const use of own) used.set(use, (used.get(use) ?? 0) + 1);
  }
  const ranked = [...used].sort((a, b) => b[1] - a[1]).map(([use, count]) => `${use} (${count})`);
  const top = (start: string, most: number): string[] => ranked.filter((use) => use.startsWith(start)).slice(0, most);
  return { steps, usage: [...top('edit', MOST.kinds), ...top('run', MOST.commands)] };
}
