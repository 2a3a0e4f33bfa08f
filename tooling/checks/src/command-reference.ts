/** As much of a commander `Command` as the reference needs. */
interface Command {
  name(): string;
  description(): string;
  usage(): string;
  createHelp(): {
    visibleCommands(command: Command): Command[];
    visibleArguments(command: Command): Term[];
    visibleOptions(command: Command): (Term & { readonly flags: string })[];
    argumentDescription(argument: Term): string;
    optionDescription(option: Term): string;
  };
}

interface Term {
  name(): string;
}

const OPENING = `# Commands

<!-- Generated from the program. To rewrite it, run: pnpm --filter @touchstone/repo-checks commands -->

This page lists every command and flag, as \`touchstone COMMAND --help\` does. \`touchstone --version\` prints the version. [JSON and exit codes](json.md) describes what the commands give back.`;

const sentence = (text: string): string => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
const row = (term: string, meaning: string): string => `- \`${term}\`${meaning && `: ${meaning}`}`;

function sections(parent: Command, path: readonly string[]): string[] {
  const help = parent.createHelp();
  const commands = help.visibleCommands(parent).filter((command) => command.name() !== 'help');
  return commands.flatMap((command) => {
    const words = [...path, command.name()];
    const options = help.visibleOptions(command).filter((option) => option.name() !== 'help');
    const rows = [
      ...help.visibleArguments(command).map((argument) => row(argument.name(), help.argumentDescription(argument))),
      ...options.map((option) => row(option.flags, help.optionDescription(option))),
    ];
    return [
      `${'#'.repeat(words.length + 1)} ${words.join(' ')}`,
      `${sentence(command.description())}.`,
      `\`\`\`text\ntouchstone ${words.join(' ')} ${command.usage()}\n\`\`\``,
      ...(rows.length > 0 ? [rows.join('\n')] : []),
      ...sections(command, words),
    ];
  });
}

/** The text of docs/reference/commands.md: all that `--help` shows, for every command. */
export function commandReference(program: Command): string {
  return `${[OPENING, ...sections(program, [])].join('\n\n')}\n`;
}
