import { describeScope, type HookTerms } from '@touchstone/core';
import { keepHeapSmall, touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { ask } from '../terminal/ask.js';
import { dollars, number } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { fields, plain, print, printJson, remark, streams, terminal } from '../terminal/terminal.js';

export interface HookInstallFlags {
  readonly project?: string;
  readonly judgeConfig?: string;
  readonly pastSessions?: boolean;
  readonly otherAgents?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

function terms(consent: HookTerms): string[] {
  const { dailyTokens, excludeProjects, price } = consent;
  const cost = price ? `, about ${dollars((dailyTokens * price.input) / 1e6)} at the input price` : '';
  const past = 'not sent (--past-sessions opts in), but one that you resume or go on with is read from its start';
  const rows = [
    ['Judges', describeScope(consent)],
    ['Older sessions', consent.pastSessions ? undefined : past],
    ['Leaves out', excludeProjects.join(', ')],
    [
      'Sends',
      "your prompts, the agent's messages and commands, excerpts of its edits and output, and its instructions, with secrets masked (`touchstone judge --dry-run` shows it all)",
    ],
    ['To', `${consent.model} at ${consent.destination}`],
    ['Daily budget', `${number(dailyTokens)} tokens${cost} (daily_tokens in config.yaml)`],
    ['Edits', consent.settingsFile],
  ] as const;
  return fields(rows.map(([label, value]) => [label, value && plain(value)]));
}

export async function hookInstall(flags: HookInstallFlags): Promise<ExitCode> {
  const confirm = (consent: HookTerms): boolean | Promise<boolean> => {
    // Beside the question, so that redirecting the output cannot hide what is being agreed to.
    streams().stderr.write(`${terms(consent).join('\n')}\n`);
    for (const warning of consent.warnings) remark(warning);
    return flags.yes || ask('Install the hook?', 'sending logs to a model in the background');
  };
  const hook = await touchstone.installHook({ ...flags, program: terminal().program ?? '', confirm });
  if (!hook) remark('Nothing was changed.');
  else if (flags.json) printJson(hook);
  else
    print(
      plain(`The hook is ${hook.changed ? 'now' : 'already'} in ${hook.settingsFile}, and your consent is recorded.`),
    );
  return EXIT.done;
}

export async function hookUninstall(flags: { readonly project?: string; readonly json?: boolean }): Promise<ExitCode> {
  const result = await touchstone.uninstallHook(flags);
  const { settingsFile, changed, remaining } = result;
  if (flags.json) printJson(result);
  else print(plain(`The hook ${changed ? 'has been removed from' : 'is not in'} ${settingsFile}.`));
  for (const file of remaining) remark(`It is still installed in ${file}.`);
  return EXIT.done;
}

export async function hookWork(flags: { readonly dataFolder: string; readonly ticket: number }): Promise<ExitCode> {
  keepHeapSmall();
  await interruptible((signal) => touchstone.workInBackground({ ...flags, signal }));
  return EXIT.done;
}
