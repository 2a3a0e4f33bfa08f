import { hasSubcommands, programOf } from '../parse-command.js';
import { COMMA } from './pipelines.js';

/** Each cmdlet that bears on files: the Unix program that does its work, then its aliases. */
const CMDLETS = Object.entries({
  'Remove-Item': 'rm rm ri del erase rd rmdir',
  'Get-Content': 'cat cat gc type',
  'Set-Content': 'tee',
  'Add-Content': 'tee ac',
  'Clear-Content': 'truncate clc',
  'Out-File': 'tee',
  'Tee-Object': 'tee tee',
  'New-Item': 'touch ni',
  'Copy-Item': 'cp cp cpi copy',
  'Move-Item': 'mv mv mi move',
  'Rename-Item': 'mv ren rni',
  'Select-String': 'grep sls',
  'Get-ChildItem': 'ls ls dir gci',
  'Get-Item': 'ls gi',
  'Set-Location': 'cd cd sl chdir',
  'Push-Location': 'pushd pushd',
  'Invoke-Expression': 'eval iex',
  'Start-Process': 'exec start saps',
}).map(([name, text]) => {
  const [program = '', ...aliases] = text.split(' ');
  return { name, program, names: [name.toLowerCase(), ...aliases] };
});

/** Parameters that take no value. PowerShell accepts any start of a name. */
const SWITCHES =
  'recurse force whatif confirm verbose raw append nonewline noclobber passthru wait nonewwindow simplematch casesensitive quiet notmatch allmatches list file directory'.split(
    ' ',
  );
const FLAGS: Readonly<Record<string, string>> = { recurse: '-r', force: '-f', whatif: '--dry-run' };

function sorted(args: readonly string[]): { flags: string[]; named: Map<string, string>; placed: string[] } {
  const [flags, placed, named]: [string[], string[], Map<string, string>] = [[], [], new Map()];
  // A list may have spaces around its commas.
  const words = args.reduce<string[]>((all, word) => {
    all.push(word.startsWith(COMMA) || all.at(-1)?.endsWith(COMMA) ? (all.pop() ?? '') + word : word);
    return all;
  }, []);
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const [, given, value] = /^-([a-z]+)(?::(.*))?$/is.exec(word) ?? [];
    const name = given?.toLowerCase();
    const known = name && SWITCHES.find((one) => one.startsWith(name) && name !== 'pa');
    if (!name) placed.push(word);
    else if (name === 'rf' || name === 'fr') flags.push('-r', '-f');
    else if (!known) named.set(name, value || (words[++index] ?? ''));
    else if (value !== '$false' && FLAGS[known]) flags.push(FLAGS[known]);
  }
  return { flags, named, placed };
}

/** A command as typed, then under its cmdlet's name, then as a Unix command that does the same. `piped` feeds it files. */
export function translate([typed = '', ...args]: readonly string[], piped: readonly string[] = []): string[][] {
  const cmdlet = CMDLETS.find(({ names }) => names.includes(typed.toLowerCase()));
  const as = (name: string): string[] => [name, ...args].map((word) => word.replaceAll(COMMA, ','));
  if (!cmdlet) return [as(hasSubcommands(programOf(typed.toLowerCase())) ? typed.toLowerCase() : typed)];
  // An alias such as `rm` takes the cmdlet's parameters, and not those of the Unix program.
  const forms = [...new Set([typed, cmdlet.name])].filter((name) => name !== cmdlet.program).map(as);
  const { flags, named, placed } = sorted(args);
  const take = (...names: string[]): string[] => {
    const given = [...named].find(([start]) => names.some((one) => one.startsWith(start)));
    return (given?.[1] ?? placed.shift())?.split(COMMA).filter(Boolean) ?? [];
  };
  let { program } = cmdlet;
  if (program === 'eval') return [...forms, [program, ...take('command')]];
  if (program === 'exec')
    return [...forms, [...take('filepath'), ...take('argumentlist', 'args').flatMap((one) => one.split(' '))]];
  if (/^d/i.test(named.get('itemtype') ?? named.get('type') ?? '')) program = 'mkdir';
  const pattern = program === 'grep' ? take('pattern').slice(0, 1) : [];
  const paths = piped.length > 0 && program !== 'tee' ? piped : take('path', 'literalpath', 'filepath');
  const targets = ['cp', 'mv'].includes(program) ? take('destination', 'newname') : [];
  const more = program === 'rm' ? placed : [];
  const files = [...paths, ...more, ...targets].map((path) => path.replaceAll('\\', '/'));
  return [...forms, [program, ...flags, '--', ...pattern, ...files]];
}
