import { describeScope, type HookTerms } from '@touchstone/core';
import { keepHeapSmall, touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeContent } from '../judge/pass-text.js';
import { ask } from '../terminal/ask.js';
import { dollars, number } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { fields, plain, print, printJson, remark, streams, terminal } from '../terminal/terminal.js';

export interface HookInstallFlags {
  readonly agent?: readonly string[];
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
      `your ${describeContent(consent.fileContents)}, with secrets masked (\`touchstone judge --dry-run\` shows it all)`,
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
  const hooks = [];
  for (const agent of new Set(flags.agent ?? ['claude-code'])) {
    const hook = await touchstone.installHook({ ...flags, agent, program: terminal().program ?? '', confirm });
    if (!hook) remark(hooks.length > 0 ? 'Nothing more was changed.' : 'Nothing was changed.');
    else if (hooks.push(hook) && !flags.json)
      print(
        plain(`The hook is ${hook.changed ? 'now' : 'already'} in ${hook.settingsFile}, and your consent is recorded.`),
      );
  }
  if (flags.json && hooks[0]) printJson({ ...hooks[0], others: hooks.slice(1) });
  return EXIT.done;
}

export async function hookUninstall(flags: Pick<HookInstallFlags, 'agent' | 'project' | 'json'>): Promise<ExitCode> {
  const result = await touchstone.uninstallHook({ project: flags.project, agents: flags.agent });
  const { settingsFile, removed, remaining } = result;
  const said = (file: string): string =>
    remaining.includes(file)
      ? `Your consent is withdrawn, but another installation needs the hook in ${file}.`
      : `The hook has been removed from ${file}.`;
  const absent = remaining.includes(settingsFile)
    ? `The hook in ${settingsFile} was installed for other projects: \`touchstone status\` names them.`
    : `The hook is not in ${settingsFile}.`;
  if (flags.json) printJson(result);
  else print(...(removed.length > 0 ? removed.map(said) : [absent]).map(plain));
  for (const file of remaining)
    if (file !== settingsFile && !removed.includes(file)) remark(`It is still installed in ${file}.`);
  return EXIT.done;
}

export async function hookWork(flags: { readonly dataFolder: string; readonly ticket: number }): Promise<ExitCode> {
  keepHeapSmall();
  await interruptible((signal) => touchstone.workInBackground({ ...flags, signal }));
  return EXIT.done;
}
