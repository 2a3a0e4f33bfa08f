import { programOf, valuedOptions } from './parse-command.js';
import type { Dialect } from './shell-tools.js';

const each = (names: string, options: string): Record<string, string> =>
  Object.fromEntries(names.split(',').map((name) => [name, options]));

/**
 * Programs that run their operands on this machine, each with its options that take a value. `_` stands for an operand
 * of its own that comes first, and `--` for any number of them, up to that word.
 */
const WRAPPERS = new Map(
  Object.entries({
    env: '-u --unset -C --chdir',
    sudo: '-u -g -h -p -C -D -R -T -U --user --group --chdir',
    doas: '-u -C',
    xargs: '-I -L -n -P -s -d -E -a --max-args --max-procs --delimiter --arg-file',
    timeout: '_ -k -s --kill-after --signal',
    gtimeout: '_ -k -s --kill-after --signal',
    flock: '_ -w -E --timeout',
    taskset: '_',
    chrt: '_',
    ionice: '-c -n',
    caffeinate: '-t -w',
    strace: '-e -o -s',
    'xvfb-run': '-s -n --server-args',
    wsl: '-d -u --cd',
    dotenv: '-- -e -f -v',
    nice: '-n --adjustment',
    stdbuf: '-i -o -e',
    time: '-f -o',
    watch: '-n --interval',
    exec: '-a',
    npx: '-p --package',
    uvx: '--from --with -p --python',
    'python -m': '',
    'py -m': '',
    'npm exec': '-p --package -w --workspace',
    'npm x': '-p --package -w --workspace',
    'uv run': '--with --with-requirements --project --directory --package -p --python --extra --group --env-file',
    'direnv exec': '_',
    'conda run': '-n --name -p --prefix --cwd',
    'mamba run': '-n --name -p --prefix --cwd',
    'micromamba run': '-n --name -p --prefix --cwd',
    'pixi run': '-e --environment',
    'volta run': '--node --npm --yarn',
    'fnm exec': '--using',
    ...each('mise exec,mise x,op run,doppler run,infisical run,dotenvx run,aws-vault exec,devbox run', '--'),
    ...each('command,builtin,nohup,setsid,unbuffer,chronic,winpty,corepack,bunx,pnpx,cross-env,rtk,rtk proxy', ''),
    ...each('poetry run,pipenv run,pdm run,hatch run,rye run,pipx run,bundle exec,asdf exec,pyenv exec,rbenv exec', ''),
  }).map(([name, options]) => [name, options.split(' ')]),
);
const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh', 'fish'];
const POWERSHELLS = ['pwsh', 'powershell', 'cmd'];

/** Programs that run what follows one of these options. */
const AFTER_OPTION = new Map(
  Object.entries({
    find: /^-(?:exec|ok)(?:dir)?$/,
    nix: /^(?:-c|--command)$/,
    'nix-shell': /^--(?:run|command)$/,
    su: /^(?:-c|--command)$/,
    script: /^(?:-[a-z]*c|--command)$/,
  }),
);

/** These run an installed program by its name, unless it is one of their own commands. */
const BIN_RUNNERS = ['pnpm', 'yarn', 'bun'];
const OWN_COMMAND =
  /^(?:add|audit|bin|build|cache|config|create|env|i|import|info|init|install|link|list|ln|ls|pack|patch|prune|publish|remove|rm|run|start|t|test|un|uninstall|unlink|up|update|upgrade|version|why|workspaces?)$/;

function binRunBy(program: string, rest: readonly string[]): readonly string[] | undefined {
  let index = 0;
  while (/^-|^(?:exec|dlx|x)$/.test(rest[index] ?? ''))
    index += valuedOptions(program).includes(rest[index] ?? '') ? 2 : 1;
  const explicit = rest.slice(0, index).some((word) => /^(?:exec|dlx|x)$/.test(word));
  return explicit || !OWN_COMMAND.test(rest[index] ?? '') ? rest.slice(index) : undefined;
}

/** The dialect of a program that is a shell. `cmd` is read as PowerShell, which shares its names and its paths. */
export function dialectOf(program: string): Dialect | undefined {
  return SHELLS.includes(program) ? 'bash' : POWERSHELLS.includes(program.toLowerCase()) ? 'powershell' : undefined;
}

export function isWrapper(program: string): boolean {
  return WRAPPERS.has(program) || AFTER_OPTION.has(program) || dialectOf(program) !== undefined;
}

/** One word with spaces in it is a script, as in `watch 'git status'`. */
const asRun = (words: readonly string[]): readonly string[] | string =>
  words.length === 1 && words[0]?.includes(' ') ? words[0] : words;

/** What a command runs in its turn: the words of another command, or a script. */
export function unwrap(words: readonly string[]): readonly string[] | string | undefined {
  const [name = '', ...rest] = words;
  const program = programOf(name);
  const after = (option: RegExp): string[] | undefined => {
    const flag = rest.findIndex((word) => option.test(word));
    return flag < 0 ? undefined : rest.slice(flag + 1);
  };
  if (program === 'eval') return rest.join(' ');
  if (dialectOf(program) === 'bash') return after(/^-[a-z]*c[a-z]*$/)?.find((word) => !word.startsWith('-'));
  if (dialectOf(program)) return after(/^(?:-c|-command|\/\/?[ck])$/i)?.join(' ');
  const option = AFTER_OPTION.get(program);
  if (option) return program === 'script' || program === 'su' ? after(option)?.[0] : asRun(after(option) ?? []);
  if (BIN_RUNNERS.includes(program)) return binRunBy(program, rest);
  if (/^(?:python|node|ruby)$/.test(program) && /^[^-].*\.(?:py|[cm]?[jt]s|rb)$/.test(rest[0] ?? '')) return rest;
  // A wrapper's own options may come ahead of its subcommand too.
  let index = 0;
  while (/^-(?!m$)/.test(rest[index] ?? '')) index += valuedOptions(program).includes(rest[index] ?? '') ? 2 : 1;
  const paired = WRAPPERS.get(`${program} ${rest[index]}`);
  const valued = paired ?? WRAPPERS.get(program);
  if (!valued || (program === 'command' && /^-[vV]$/.test(rest[0] ?? ''))) return undefined;
  if (valued.includes('--') && rest.includes('--')) return after(/^--$/);
  index = paired ? index + 1 : 0;
  let own = valued.includes('_') ? 1 : 0;
  while (/^-|^\w+=/.test(rest[index] ?? '') || own-- > 0) {
    if (program === 'env' && rest[index] === '-S') return rest.slice(index + 1).join(' ');
    index += rest[index] !== '_' && valued.includes(rest[index] ?? '') ? 2 : 1;
  }
  return asRun(rest.slice(index));
}
