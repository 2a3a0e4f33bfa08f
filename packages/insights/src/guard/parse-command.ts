import type { Command } from './guard-rule.js';

const words = (text: string): string[] => text.split(' ');

/** Programs whose first operand says what they do, each with its options that take a value. */
const WITH_SUBCOMMANDS = new Map<string, readonly string[]>([
  ['git', words('-C -c --git-dir --work-tree --namespace')],
  ['npm', words('--prefix -C -w --workspace --registry --loglevel --cache')],
  ['pnpm', words('--dir -C --filter -F --registry --reporter')],
  ['yarn', words('--cwd --registry')],
  ['bun', words('--cwd --filter')],
  ['pip', words('--python --proxy --cache-dir')],
  ['uv', words('--directory --project')],
  ['cargo', words('-C -Z --config --manifest-path')],
  ['go', words('-C')],
  ['make', words('-C -f --directory')],
  ['docker', words('-H --host --context --config')],
  ['kubectl', words('-n --namespace --context --kubeconfig')],
  ['helm', words('-n --namespace --kube-context')],
  ['gh', words('-R --repo')],
  ['aws', words('--profile --region')],
  ...words(
    'terraform brew apt apt-get poetry conda gem bundle composer dotnet gradle gradlew mvn mise just deno prisma podman systemctl gcloud rails',
  ).map((program) => [program, []] as const),
]);

const PROGRAM_ALIASES = new Map([
  ['pip3', 'pip'],
  ['python3', 'python'],
]);

/** Other spellings of subcommands and flags, by program or by program and subcommand. */
const ALIASES = new Map(
  Object.entries({
    npm: 'i=install in=install add=install un=uninstall rm=uninstall remove=uninstall t=test up=update -g=--global -D=--save-dev -f=--force',
    pnpm: 'i=install rm=remove t=test up=update -g=--global -D=--save-dev',
    bun: 'i=install -g=--global',
    pip: '-U=--upgrade',
    rm: '-r=--recursive -R=--recursive -f=--force',
    chmod: '-R=--recursive',
    sed: '-i=--in-place',
    'git push': '-f=--force -d=--delete -n=--dry-run -u=--set-upstream',
    'git commit': '-n=--no-verify -a=--all -m=--message -F=--file',
    'git add': '-A=--all -f=--force -u=--update -n=--dry-run',
    'git clean': '-f=--force -n=--dry-run',
    'git checkout': '-f=--force',
    'git branch': '-d=--delete -f=--force -D=--delete,--force',
    'git rebase': '-i=--interactive',
  }).map(([scope, pairs]) => [scope, new Map(words(pairs).map((pair) => pair.split('=') as [string, string]))]),
);

/** Their values are free text, which may look like a flag. */
const TEXT_FLAGS = words('--message --file --title --body');
const SCRIPT_RUNNERS = words('npm pnpm yarn bun');

export function hasSubcommands(program: string): boolean {
  return WITH_SUBCOMMANDS.has(program);
}

/** A program's name without its folder, version or Windows extension. */
export function programOf(word: string): string {
  const name = word.replace(/^.*[\\/]/, '').replace(/\.(?:exe|cmd)$|(?<=.)@.*$|(?<=^(?:pip|python)3)\.\d+$/i, '');
  return PROGRAM_ALIASES.get(name) ?? name;
}

/** The long forms of a flag, or the usual name of a subcommand, in this command. */
export function spellOut(word: string, { program, subcommand }: Pick<Command, 'program' | 'subcommand'>): string[] {
  const known = (one: string): string[] =>
    (ALIASES.get(`${program} ${subcommand}`)?.get(one) ?? ALIASES.get(program)?.get(one))?.split(',') ?? [one];
  if (!/^-[a-z]/i.test(word)) return known(word.startsWith('--') ? word.replace(/=(?!false$).*/s, '') : word);
  if (words('find go terraform java').includes(program)) return [word.replace(/=.*/s, '')];
  const flags = [...(/^-([a-z]+)/i.exec(word)?.[1] ?? '')].flatMap((letter) => known(`-${letter}`));
  const text = flags.findIndex((flag) => TEXT_FLAGS.includes(flag));
  return text < 0 ? flags : flags.slice(0, text + 1);
}

/** Sorts a command's words out, so that their order and spelling no longer matter. */
export function parseCommand([name = '', ...rest]: readonly string[]): Command {
  const program = programOf(name);
  const valued = WITH_SUBCOMMANDS.get(program);
  const [flags, operands]: [string[], string[]] = [[], []];
  let subcommand: string | undefined;
  for (let index = 0; index < rest.length; index++) {
    const word = rest[index] ?? '';
    if (word === '--') {
      operands.push(...rest.slice(index + 1));
      break;
    }
    if (/^-./.test(word)) {
      const spelt = spellOut(word, { program, subcommand });
      const attached = word.startsWith('--') ? word.includes('=') : word.length - 1 > spelt.length;
      flags.push(...spelt);
      if ((!subcommand && valued?.includes(word)) || (TEXT_FLAGS.includes(spelt.at(-1) ?? '') && !attached)) index++;
    } else if (valued && !subcommand) {
      // `npm run test` is `npm test`.
      const skipped = (word === 'run' && SCRIPT_RUNNERS.includes(program)) || word.startsWith('+');
      if (!skipped) [subcommand] = spellOut(word, { program });
    } else if (program === 'git' && subcommand === 'push') {
      if (word.startsWith('+')) flags.push('--force');
      operands.push(word.replace(/^\+?(?:[^:]*:)?(?:refs\/heads\/)?/, ''));
    } else operands.push(word);
  }
  return { program, subcommand, flags: [...new Set(flags)], operands };
}

/** Whether a command has all that the pattern names. Asking for help and rehearsing never count. */
export function fitsPattern(command: Command, pattern: Command): boolean {
  return (
    command.program === pattern.program &&
    (!pattern.subcommand || command.subcommand === pattern.subcommand) &&
    pattern.flags.every((flag) => command.flags.includes(flag)) &&
    pattern.operands.every((operand) => command.operands.includes(operand)) &&
    !['--help', '--dry-run'].some((flag) => command.flags.includes(flag) && !pattern.flags.includes(flag))
  );
}
