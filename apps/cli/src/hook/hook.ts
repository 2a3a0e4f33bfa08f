import { hookTarget, type InstallPlan, installHook, planInstall, runWorker, uninstallHook } from '@touchstone/hook';
import { idleExclusionWarnings } from '../exclusion-warnings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { ask } from '../terminal/ask.js';
import { dollars, number } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { fields, plain, print, printJson, remark } from '../terminal/terminal.js';
import { keepHeapSmall } from '../tune-engine.js';
import { describeScope } from './text.js';

export interface HookInstallFlags {
  readonly project?: string;
  readonly judgeConfig?: string;
  readonly pastSessions?: boolean;
  readonly otherAgents?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

function terms({ consent, model, settings }: InstallPlan): string[] {
  const { dailyTokens, excludeProjects } = settings;
  const cost = model.price ? `, about ${dollars((dailyTokens * model.price.input) / 1e6)} at the input price` : '';
  const past = 'not sent (--past-sessions opts in), but one that you resume or go on with is read from its start';
  const rows = [
    ['Judges', describeScope(consent)],
    ['Older sessions', consent.pastSessions ? undefined : past],
    ['Leaves out', excludeProjects.join(', ')],
    [
      'Sends',
      "your prompts, the agent's messages and commands, excerpts of its edits and output, and its instructions, with secrets masked (`touchstone judge --dry-run` shows it all)",
    ],
    ['To', `${model.name} at ${model.destination}`],
    ['Daily budget', `${number(dailyTokens)} tokens${cost} (daily_tokens in config.yaml)`],
    ['Edits', consent.settingsFile],
  ] as const;
  return fields(rows.map(([label, value]) => [label, value && plain(value)]));
}

export async function hookInstall(flags: HookInstallFlags): Promise<ExitCode> {
  const target = hookTarget(flags.project);
  const plan = planInstall({ ...flags, target, program: process.argv[1] ?? '', judgeConfigFile: flags.judgeConfig });
  // Beside the question, so that redirecting the output cannot hide what is being agreed to.
  process.stderr.write(`${terms(plan).join('\n')}\n`);
  const warnings = [...plan.warnings, ...(await idleExclusionWarnings(setUp({ judgeConfigFile: flags.judgeConfig })))];
  for (const warning of warnings) remark(warning);
  if (!flags.yes && !(await ask('Install the hook?', 'sending logs to a model in the background'))) {
    remark('Nothing was changed.');
    return EXIT.done;
  }
  const changed = installHook(plan);
  const { env, node, program, ...installation } = plan.consent;
  const { command, model, settings } = plan;
  if (flags.json)
    printJson({ ...installation, model: model.name, dailyTokens: settings.dailyTokens, command, changed, warnings });
  else
    print(plain(`The hook is ${changed ? 'now' : 'already'} in ${target.settingsFile}, and your consent is recorded.`));
  return EXIT.done;
}

export async function hookUninstall(flags: { readonly project?: string; readonly json?: boolean }): Promise<ExitCode> {
  const target = hookTarget(flags.project);
  const { changed, remaining } = uninstallHook(target);
  if (flags.json) printJson({ ...target, changed, remaining });
  else print(plain(`The hook ${changed ? 'has been removed from' : 'is not in'} ${target.settingsFile}.`));
  for (const file of remaining) remark(`It is still installed in ${file}.`);
  return EXIT.done;
}

export async function hookWork(flags: { readonly dataFolder: string; readonly ticket: number }): Promise<ExitCode> {
  keepHeapSmall();
  await interruptible((signal) => runWorker({ ...flags, setUp, signal }));
  return EXIT.done;
}
