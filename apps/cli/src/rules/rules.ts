import type { Audit, EnforceRequest, EnforceResult, RulesPlan, RulesRequest, RulesResult } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { changeLines } from '../fixes/text.js';
import { announceSending, exitCodeOf, type SendFlags, sending } from '../judge/sending.js';
import { ask } from '../terminal/ask.js';
import { count, shellWord } from '../terminal/format.js';
import { oneLine, print, printJson, remark, streams } from '../terminal/terminal.js';
import { auditLines, offerLines } from './text.js';

interface Flags extends RulesRequest, EnforceRequest, SendFlags {
  readonly enforce?: boolean;
  readonly apply?: boolean;
}

function announceReading(plan: RulesPlan): void {
  if (plan.withheld) remark(plan.withheld);
  if (plan.packets.length > 0)
    announceSending(
      plan,
      `To read for rules: ${oneLine(plan.files.join(', '))}, in ${count(plan.packets.length, 'part')}`,
      `that text, and the usual commands and kinds of file in ${count(plan.sessions, 'session')} of the project`,
    );
}

function announceTrial(plan: RulesPlan): void {
  if (plan.withheld) remark(plan.withheld);
  if (plan.packets.length > 0)
    announceSending(
      plan,
      `To test: ${count(plan.packets.length, 'check')}`,
      "each rule, and the steps around up to ten firings of each check in any of the project's sessions, judged or not",
    );
}

/** The same command again, on the same project and logs. */
function again({ folder, paths = [], limit, judgeConfig }: Flags): string {
  const words = [
    folder ?? [],
    paths,
    judgeConfig ? ['--judge-config', judgeConfig] : [],
    limit ? ['--limit', `${limit}`] : [],
  ];
  return ['touchstone rules', ...words.flat().map(shellWord)].join(' ');
}

function nextStep({ files, sessions, rules }: Audit, flags: Flags): string {
  const unread = files.flatMap(({ path, model }) => (model ? [] : oneLine(path)));
  if (unread.length > 0) return `\`${again(flags)}\` has a model read ${unread.join(', ')}.`;
  if (sessions === 0) return 'No log of this project was found. `touchstone rules FOLDER LOGS` names where they are.';
  return rules.some(({ broken }) => broken)
    ? `\`${again(flags)} --enforce\` tests the checks of the most broken rules, and offers them as hooks.`
    : 'No check saw a rule broken. `touchstone judge` looks for the mistakes that no check can see.';
}

function auditJson({ rules, ...audit }: Audit, { result, plan }: RulesResult): object {
  return {
    ...audit,
    rules: rules.map(({ countedIn: _, ...rule }) => rule),
    withheld: plan.withheld ?? null,
    spend: result?.spend ?? null,
    stop: result?.stop ?? null,
  };
}

/** Shows the offers and all that would be written, and says whether it then was. */
async function offer({ offers, change, apply }: EnforceResult, flags: Flags): Promise<boolean> {
  const { stdin, stdout, stderr } = streams();
  const say = (...lines: string[]): void => (flags.json ? undefined : print(...lines));
  const lines = [...offers.flatMap(offerLines), ...(change ? changeLines(change) : []), ''];
  say(...lines);
  if (!change) {
    const isUntried = offers.some(({ checks }) => checks.length === 0);
    say(
      isUntried
        ? `\`${again(flags)} --enforce\` tests the checks that are left.`
        : 'No check earned its place. `touchstone propose` writes checks from the findings instead.',
    );
  } else if (change.files.length === 0)
    say('There is nothing to write. `touchstone backtest .touchstone/checks.yaml` shows where the checks fire.');
  else if (!flags.apply) say(`Nothing was written. \`${again(flags)} --enforce --apply\` writes this.`);
  else {
    // Beside the question, so that redirecting the output cannot hide what is being agreed to.
    if (!flags.yes && stdin.isTTY && (flags.json || !stdout.isTTY)) stderr.write(`${lines.join('\n')}\n`);
    if (flags.yes || (await ask(`Write this into ${oneLine(change.root)}?`, "changing the project's files"))) {
      apply();
      say(
        'Applied. Start a new session of the agent, and commit these files: teammates need only `node`.',
        '`touchstone checks off ID` switches one check off, and `touchstone checks uninstall` takes the hooks out.',
      );
      return true;
    }
    remark(`Nothing was changed. \`${again(flags)} --enforce --apply\` asks again.`);
  }
  return false;
}

export async function rules(folder: string | undefined, paths: string[], given: Flags): Promise<ExitCode> {
  const flags = { ...given, folder, paths };
  // A dry run prints one object: the plan of the first calls that are due.
  const quiet = { ...flags, dryRun: false };
  const read: RulesResult = await sending(
    flags.enforce && flags.json ? quiet : flags,
    'Reading the rules',
    announceReading,
    (request) => touchstone.rules({ ...flags, ...request }),
  );
  const { audit, plan, result } = read;
  const isRead = !result?.stop && (result !== undefined || plan.packets.length === 0);
  const enforces = flags.enforce && isRead && audit?.rules.some(({ broken }) => broken);
  if (flags.dryRun && flags.json && flags.enforce && !enforces) printJson(plan);
  if (!audit || (flags.dryRun && !enforces && (flags.json || !isRead))) return exitCodeOf(result);
  if (!enforces) {
    if (flags.json) printJson(auditJson(audit, read));
    else print(...auditLines(audit), nextStep(audit, flags));
    return exitCodeOf(result);
  }

  const tried = (await sending(flags, 'Testing the checks', announceTrial, (request) =>
    touchstone.enforceRules(audit, { ...flags, ...request }),
  )) as EnforceResult;
  if (flags.dryRun) return EXIT.done;
  const { offers, change, result: trial } = tried;
  const changed = trial?.stop?.cause !== 'interrupted' && (await offer(tried, flags));
  if (flags.json)
    printJson({
      ...auditJson(audit, read),
      enforce: {
        offers,
        ...{ files: change?.files ?? [], diff: change?.diff ?? '', notes: change?.notes ?? [], changed },
        ...{ withheld: tried.plan.withheld ?? null, spend: trial?.spend ?? null, stop: trial?.stop ?? null },
      },
    });
  return exitCodeOf(trial);
}
