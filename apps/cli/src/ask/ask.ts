import { existsSync } from 'node:fs';
import type { AskPlan, AskRequest, AskResult } from '@touchstone/core';
import { absolutePath, InputError } from '@touchstone/host';
import { keepHeapSmall, touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeContent, noLogsFound } from '../judge/pass-text.js';
import { announceSending, exitCodeOf, type SendFlags, sending } from '../judge/sending.js';
import { count } from '../terminal/format.js';
import { print, printJson, remark } from '../terminal/terminal.js';
import { answersText, questionsText } from './text.js';

export interface AskFlags extends AskRequest, SendFlags {
  readonly session?: string[];
}

function announce(plan: AskPlan): void {
  if (plan.filesFound === 0) remark(noLogsFound(plan.searched));
  if (plan.sessions === 0) return;
  announceSending(
    plan,
    `To ask: ${count(plan.sessions, 'session')} in ${count(plan.packets.length, 'batch', 'batches')}`,
    `your question and ${describeContent(plan.fileContents)}`,
  );
  if (plan.exceedsDailyBudget && !plan.offline)
    remark('That is more than the daily budget (daily_tokens), so it may stop early. Newest sessions go first.');
}

async function list({ by, json, ...others }: AskFlags): Promise<ExitCode> {
  if (Object.keys(others).length > 0)
    throw new InputError(
      'Give a question, in quotes. Without one, `ask` lists those that were asked, and takes only --by and --json.',
    );
  const result = await touchstone.questions({ by });
  if (json) printJson(result);
  else print(...questionsText(result.questions, by));
  return EXIT.done;
}

/** Catches a question that was left out, or that the shell split into words. */
function requireQuestion(question: string, paths: readonly string[]): void {
  if (!/^\S+$/.test(question)) return;
  const exists = (path: string): boolean => existsSync(absolutePath(path));
  if (exists(question))
    throw new InputError(`${question} is a path: give the question first, in quotes, and then the paths.`);
  if (paths.length > 1 && !paths.some(exists))
    throw new InputError(`Only "${question}" was taken as the question, and the rest as paths: put it all in quotes.`);
}

export async function ask(question: string | undefined, paths: string[], flags: AskFlags): Promise<ExitCode> {
  if (question === undefined) return list(flags);
  requireQuestion(question, paths);
  keepHeapSmall();
  let isInterrupted = false;
  const { plan, result, answered } = (await sending(flags, 'Asking', announce, async (request) => {
    const asked = await touchstone.ask(question, { ...flags, ...request, paths, sessions: flags.session });
    isInterrupted = request.signal?.aborted === true;
    return asked;
  })) as AskResult;

  const isDeclined = plan.packets.length > 0 && !result;
  if (plan.packets.length === 0 && answered.answers.length > 0 && !isInterrupted)
    remark('Nothing is new, so these are the stored answers. --afresh asks again.');
  if (flags.json && !flags.dryRun) printJson({ ...answered, spend: result?.spend ?? null, stop: result?.stop ?? null });
  else if (!flags.dryRun && !isDeclined) print(answersText(answered, flags.by).join('\n'));
  if (isInterrupted) return EXIT.interrupted;
  if (plan.unrecognised > 0) return EXIT.usage;
  return plan.unreadable > 0 ? EXIT.failed : exitCodeOf(result);
}
