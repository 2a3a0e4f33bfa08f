import { createHash } from 'node:crypto';
import { type ClaudeLog, claudeLog } from '@touchstone/test-kit/log-builder';
import type { Case, Step } from './case.js';

export interface BuiltLog {
  readonly session: string;
  /** The whole log as each pass finds it: more than one where the session grows. */
  readonly stages: readonly string[];
}

const EARLIEST = Date.parse('2026-10-20T00:00:00Z');
const SPREAD_SECONDS = 28 * 24 * 60 * 60;

/** Writes out each line of the form `@repeat 3 text {n}`. */
export function expandOutput(output: string): string {
  return output.replace(/^@repeat (\d+) (.*)$/gm, (_, times: string, line: string) =>
    Array.from({ length: Number(times) }, (_, index) => line.replaceAll('{n}', String(index + 1))).join('\n'),
  );
}

/** The builder has no such line, so a prompt's line is given the marks that Claude Code puts on machine input. */
function addHarnessText(log: ClaudeLog, session: string, text: string): ClaudeLog {
  const lines = log.fork(session).prompt(text).toString().trimEnd().split('\n');
  const { origin: _origin, promptSource: _source, uuid, ...line } = JSON.parse(lines.at(-1) ?? '');
  const marks = text.startsWith('<task-notification>') ? { origin: { kind: 'task-notification' } } : { isMeta: true };
  const timestamp = JSON.parse(lines.at(-2) ?? '').timestamp;
  return log.line({ ...line, ...marks, timestamp, uuid: uuidOf(sha256(uuid)) });
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function uuidOf(hex: string): string {
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function addStep(log: ClaudeLog, step: Step, session: string, cwd: string): ClaudeLog {
  if ('prompt' in step) return log.prompt(step.prompt);
  if ('say' in step) return log.say(step.say);
  if ('run' in step) return log.bash(step.run, expandOutput(step.output), { failed: step.failed });
  if ('read' in step) return log.read(`${cwd}/${step.read}`, step.content);
  if ('edit' in step) return log.edit(`${cwd}/${step.edit}`, step.from, step.to);
  if ('reject' in step) return log.reject(step.reject, step.feedback);
  if ('midTurn' in step) return log.midTurn(step.midTurn);
  if ('plan' in step) return log.plan(step.plan);
  if ('instructions' in step) return log.instructions(`${cwd}/${step.instructions}`, step.content);
  if ('harness' in step) return addHarnessText(log, session, step.harness);
  return step.event === 'interrupt' ? log.interrupt() : log;
}

/** Builds a case's log. Its id, its date and so its place in a batch come from a hash of the project's name alone. */
export function buildLog({ project, steps }: Pick<Case, 'project' | 'steps'>): BuiltLog {
  const hash = sha256(project);
  const session = uuidOf(hash);
  const cwd = `/srv/checkouts/${project}`;
  const start = EARLIEST + (Number.parseInt(hash.slice(-8), 16) % SPREAD_SECONDS) * 1000;
  const log = claudeLog({ sessionId: session, cwd, start });
  const stages: string[] = [];
  for (const step of steps) {
    if ('event' in step && step.event === 'judged') stages.push(log.toString());
    else addStep(log, step, session, cwd);
  }
  return { session, stages: [...stages, log.toString()] };
}
