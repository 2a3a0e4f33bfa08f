/** A program with its arguments sorted out. As a pattern, it stands for every command that has at least these. */
export interface Command {
  readonly program: string;
  /** The name that was typed, for a program with several, such as `python3`. A pattern without it fits them all. */
  readonly spelling?: string;
  readonly subcommand?: string;
  /** Whether it runs a script, where the program has a command of that name too: `bun run test` is not `bun test`. */
  readonly script?: boolean;
  /** In their long form, where that is known. */
  readonly flags: readonly string[];
  readonly operands: readonly string[];
}

/** A command as a script holds it. */
export interface Invocation extends Command {
  readonly words: readonly string[];
  /** The command that runs it, as `uv run` does. */
  readonly wrapper?: Invocation;
  /** Where it runs, if `cd` or `git -C` has led away from the folder in which the script starts. */
  readonly folder?: string;
  /** The text of the pipeline that it stands in, with any here-document. */
  readonly pipeline?: string;
  /** The commands that must have succeeded for it to run, as `&&` makes them. */
  readonly after?: readonly Invocation[];
  /** The files that it uses, its redirections included. */
  readonly files?: Record<'reads' | 'writes' | 'deletes', string[]>;
}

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
const SPELLING = /(?<![\w.-])(?:(?:python|pip)(?:3(?:\.\d+)?)?|docker[ -]compose)(?![\w-])/g;

/** The names in a text of programs that have several. */
export const spellingsIn = (text: string): string[] => text.match(SPELLING) ?? [];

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
    'docker compose': '-v=--volumes',
    'git stash': '-m=--message',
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

/** Programs that run a package's scripts, each with its own commands that a script may share a name with. */
const SCRIPT_RUNNERS = new Map(
  Object.entries({ npm: 'ci', pnpm: 'deploy setup', yarn: 'check', bun: 'test build' }).map(([program, own]) => [
    program,
    words(`${own} add audit install link pack publish remove update upgrade version`),
  ]),
);

export const runsScripts = (program: string): boolean => SCRIPT_RUNNERS.has(program);

/** A file, as opposed to a branch or a tag, as far as its name shows. */
const FILE_NAME = /^\.|\.[a-z]\w*$|[*/]$/i;

/** The flag that stands for a `git checkout` that overwrites files, however that was spelt. */
export const ON_FILES = '--';

/** The options of a program that take a value, ahead of its subcommand. */
export function valuedOptions(program: string): readonly string[] {
  return WITH_SUBCOMMANDS.get(program) ?? [];
}

export function hasSubcommands(program: string): boolean {
  return WITH_SUBCOMMANDS.has(program);
}

const nameOf = (word: string): string => word.replace(/^.*[\\/]/, '').replace(/\.(?:exe|cmd|bat)$|(?<=.)@.*$/i, '');

/** A program's name without its folder, version or Windows extension. */
export function programOf(word: string): string {
  const name = nameOf(word).replace(/(?<=^(?:pip|python)3)\.\d+$/, '');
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
  if (program === 'docker-compose') return { ...parseCommand(['docker', 'compose', ...rest]), spelling: program };
  const valued = WITH_SUBCOMMANDS.get(program);
  const [flags, operands]: [string[], string[]] = [[], []];
  let subcommand: string | undefined;
  let viaRun = false;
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
      const isValued = subcommand
        ? subcommand === 'push' && /^(?:-o|--push-option)$/.test(word)
        : valued?.includes(word);
      if (isValued || (TEXT_FLAGS.includes(spelt.at(-1) ?? '') && !attached)) index++;
    } else if (valued && !subcommand) {
      // `npm run test` is `npm test`.
      if (!viaRun && runsScripts(program) && /^run(?:-script)?$/.test(word)) viaRun = true;
      else if (!word.startsWith('+')) [subcommand] = viaRun ? [word] : spellOut(word, { program });
    } else if (program === 'git' && subcommand === 'push') {
      if (word.startsWith('+')) flags.push('--force');
      operands.push(word.replace(/^\+?(?:[^:]*:)?(?:refs\/heads\/)?/, ''));
    } else operands.push(word);
  }
  if (program === 'git' && subcommand === 'checkout' && !flags.some((flag) => /^-b$/i.test(flag))) {
    if (rest.includes('--') || flags.includes('--force') || operands.some((one) => FILE_NAME.test(one)))
      flags.push(ON_FILES);
  }
  // On its own, `yarn` installs.
  if (program === 'yarn' && !subcommand && !flags.some((flag) => /^(?:-v|--version)$/.test(flag)))
    subcommand = 'install';
  const [spelling] = ['python', 'pip'].includes(program)
    ? [nameOf(name)]
    : program === 'docker' && subcommand === 'compose'
      ? ['docker compose']
      : [];
  const isShared = SCRIPT_RUNNERS.get(program)?.includes(subcommand ?? '');
  return {
    program,
    ...(spelling && { spelling }),
    subcommand,
    ...(isShared && { script: viaRun }),
    flags: [...new Set(flags)],
    operands,
  };
}

/** Whether a pattern is a program's name and no more, so that it may be about the name and not the work. */
export function isBare({ subcommand, spelling, flags, operands }: Command): boolean {
  return flags.length + operands.length === 0 && (!subcommand || spelling?.endsWith(subcommand) === true);
}

/** Whether a program goes by its usual name, as `pip` does and `pip3` does not. */
export function isUsual({ program, subcommand, spelling = program }: Command): boolean {
  return spelling === program || spelling === `${program} ${subcommand}`;
}

/** An operand without what makes no difference to a path: `./data/` is `data`. */
export function plainOperand(operand: string): string {
  return operand
    .replaceAll('\\', '/')
    .replace(/^\.\/(?=.)/, '')
    .replace(/(?<=[^/])\/$/, '');
}

/** The words in a command's arguments, in lower case. */
export function wordsMentioned({ words: typed }: Invocation): string[] {
  return typed.slice(1).flatMap((word) => word.toLowerCase().match(/[a-z\d]+/g) ?? []);
}

/** A file's name stands for that file in any folder, and `git push --all` names every branch. */
function hasOperand({ program, subcommand, flags, operands }: Command, operand: string): boolean {
  const wanted = plainOperand(operand);
  const isName = /^[\w.-]*\.[a-z]\w*$/i.test(wanted);
  const pushesAll =
    program === 'git' && subcommand === 'push' && flags.some((flag) => /^--(?:all|branches|mirror)$/.test(flag));
  return (
    (pushesAll && !/^(?:origin|upstream)$/.test(wanted)) ||
    operands.map(plainOperand).some((one) => one === wanted || (isName && one.endsWith(`/${wanted}`)))
  );
}

/** Whether a command has all that the pattern names. Asking for help and rehearsing never count. */
export function fitsPattern(command: Command, pattern: Command): boolean {
  return (
    command.program === pattern.program &&
    (!pattern.spelling || `${command.spelling}.`.startsWith(`${pattern.spelling}.`)) &&
    (!pattern.subcommand || command.subcommand === pattern.subcommand) &&
    (pattern.script === undefined || command.script === pattern.script) &&
    pattern.flags.every((flag) => command.flags.includes(flag)) &&
    pattern.operands.every((operand) => hasOperand(command, operand)) &&
    !['--help', '--dry-run'].some((flag) => command.flags.includes(flag) && !pattern.flags.includes(flag))
  );
}

/** Whether a command, or one that wraps it, fits a pattern. */
export function runsAs(command: Invocation | undefined, pattern: Command): boolean {
  return command !== undefined && (fitsPattern(command, pattern) || runsAs(command.wrapper, pattern));
}

/** Whether a rule applies to a command. */
export function fitsRule(
  command: Invocation,
  {
    command: pattern,
    mentions = [],
    except = [],
  }: { readonly command: Command; readonly mentions?: readonly string[]; readonly except?: readonly Command[] },
): boolean {
  return (
    fitsPattern(command, pattern) &&
    mentions.every((word) => wordsMentioned(command).includes(word)) &&
    !except.some((allowed) => runsAs(command, allowed))
  );
}
