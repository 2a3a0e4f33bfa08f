import type { ChecksChange } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { changeLines } from '../fixes/text.js';
import { ask } from '../terminal/ask.js';
import { oneLine, print, printJson, remark, streams } from '../terminal/terminal.js';

interface Flags {
  readonly agent?: readonly string[];
  readonly yes?: boolean;
  readonly json?: boolean;
}

function planLines(title: string, change: ChecksChange): string[] {
  return [
    `${title} ${new Intl.ListFormat('en-GB').format(change.agents) || 'the agents'} in ${oneLine(change.root)}`,
    ...change.checks.map(({ id, enabled, summary }) => `  ${id}${enabled ? '' : ' (off)'}: ${oneLine(summary)}`),
    ...changeLines(change),
  ];
}

async function agreed(question: string, lines: readonly string[], { json, yes }: Flags): Promise<boolean> {
  const { stdin, stdout, stderr } = streams();
  if (!json) print(...lines, '');
  if (yes) return true;
  // Beside the question, so that redirecting the output cannot hide what is being agreed to.
  if (stdin.isTTY && (json || !stdout.isTTY)) stderr.write(`${lines.join('\n')}\n`);
  if (await ask(question, "changing the project's files")) return true;
  remark('Nothing was changed.');
  return false;
}

function finish(change: ChecksChange, { json }: Flags, done: string, needless: string): ExitCode {
  if (json) printJson({ ...change });
  else if (change.changed) print(done);
  else if (change.files.length === 0) print(needless);
  return EXIT.done;
}

export async function install(folder: string | undefined, flags: Flags): Promise<ExitCode> {
  const change = await touchstone.installChecks({
    folder,
    agents: flags.agent,
    confirm: (plan) => agreed('Write this?', planLines('Run these checks in the hooks of', plan), flags),
  });
  const done = [
    'Installed. Start a new session of the agent, and commit these files: teammates need only `node`.',
    'An edit of .touchstone/checks.yaml counts at once, and `touchstone checks off ID` switches one check off.',
    '`touchstone backtest .touchstone/checks.yaml` shows what they would have caught.',
  ];
  return finish(change, flags, done.join('\n'), 'The hooks are already installed, and read the checks at each call.');
}

export async function uninstall(folder: string | undefined, flags: Flags): Promise<ExitCode> {
  // A script that asks for this means it, and only what Touchstone added goes.
  const yes = flags.yes || !streams().stdin.isTTY;
  const change = await touchstone.uninstallChecks({
    folder,
    agents: flags.agent,
    confirm: (plan) => agreed('Take them out?', planLines('Remove the hooks of', plan), { ...flags, yes }),
  });
  const done = 'Removed. The checks stay in their file, and `touchstone checks install` puts the hooks back.';
  return finish(change, flags, done, `No such hooks are installed in ${oneLine(change.root)}.`);
}

export function switchTo(
  state: 'on' | 'off',
): (id: string, folder: string | undefined, flags: Flags) => Promise<ExitCode> {
  return async (id, folder, flags) => {
    const change = await touchstone.switchCheck(id, { enabled: state === 'on', folder });
    const next =
      state === 'off'
        ? `\`touchstone checks on ${id}\` switches it on again.`
        : change.agents.length > 0
          ? "It counts from the agent's next call."
          : '`touchstone checks install` has the agents run it.';
    return finish(change, flags, `${id} is ${state}. ${next}`, `${id} is already ${state}.`);
  };
}
