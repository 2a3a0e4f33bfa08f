import { programOf, valuedOptions } from './parse-command.js';

/** Programs that run their operands, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    env: '-u --unset -C --chdir',
    sudo: '-u -g -h -p -C -D -R -T -U --user --group --chdir',
    doas: '-u -C',
    xargs: '-I -L -n -P -s -d -E -a --max-args --max-procs --delimiter --arg-file',
    timeout: '-k -s --kill-after --signal',
    nice: '-n --adjustment',
    stdbuf: '-i -o -e',
    time: '-f -o',
    watch: '-n --interval',
    exec: '-a',
    npx: '-p --package',
    command: '',
    builtin: '',
    nohup: '',
    setsid: '',
    corepack: '',
    bunx: '',
    uvx: '--from --with',
    'python -m': '',
    'npm exec': '',
    'uv run': '--with --project --python',
    'poetry run': '',
    'bundle exec': '',
  }).map(([name, options]) => [name, options.split(' ')]),
);
const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh'];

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

export function isShell(word: string): boolean {
  return SHELLS.includes(programOf(word));
}

/** What a command runs in its turn: the words of another command, or a script. */
export function unwrap(words: readonly string[]): readonly string[] | string | undefined {
  const [name = '', ...rest] = words;
  const program = programOf(name);
  if (program === 'eval') return rest.join(' ');
  if (isShell(name)) {
    const flag = rest.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
    return flag < 0 ? undefined : rest.slice(flag + 1).find((word) => !word.startsWith('-'));
  }
  if (program === 'find') {
    const flag = rest.findIndex((word) => /^-(?:exec|ok)(?:dir)?$/.test(word));
    return flag < 0 ? undefined : rest.slice(flag + 1);
  }
  if (BIN_RUNNERS.includes(program)) return binRunBy(program, rest);
  if (/^(?:python|node|ruby)$/.test(program) && /^[^-].*\.(?:py|[cm]?[jt]s|rb)$/.test(rest[0] ?? '')) return rest;
  const paired = WRAPPERS.get(`${program} ${rest[0]}`);
  const valued = paired ?? WRAPPERS.get(program);
  if (!valued || (program === 'command' && /^-[vV]$/.test(rest[0] ?? ''))) return undefined;
  let index = paired ? 1 : 0;
  while (/^-|^\w+=/.test(rest[index] ?? '')) {
    if (program === 'env' && rest[index] === '-S') return rest.slice(index + 1).join(' ');
    index += valued.includes(rest[index] ?? '') ? 2 : 1;
  }
  return rest.slice(program === 'timeout' ? index + 1 : index);
}
