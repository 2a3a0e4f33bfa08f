import { dirname } from 'node:path';
import { digest } from '../../../records/event-keys.js';
import { type FileChange, parsePatch } from '../describe-call.js';

/** A stretch of a script. A command or patch stands alone, with the mark by which its step is known. */
export interface ScriptPiece {
  readonly text: string;
  readonly mark?: string;
}

/** A place where a script calls a tool. Codex records a `step` by itself, and a `poll` only waits for one. */
export interface ScriptCall {
  readonly kind: 'step' | 'poll' | 'input' | 'other';
  /** Of the command or patch, if it is written out. */
  readonly mark?: string;
}

/** What can be told of a script without running it. */
export interface ParsedScript {
  readonly pieces: readonly ScriptPiece[];
  readonly calls: readonly ScriptCall[];
  /** The paths that it names, as written. */
  readonly paths: readonly string[];
  /** It may act on other paths too. */
  readonly opaque: boolean;
}

const COMMENT_OR_STRING =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/g;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '\n': '' };
/** These match the outline of a script, in which `#3` stands for its fourth string. */
const CALL = /\btools\b(?:\.(\w+)\(\s*(\{[^()]*\}|[#\w]*)\s*\)|\.(\w+))?/g;
const CONSTANT = /\bconst (\w+)\s*=\s*(#\d+)\s*(?=;|\n\s*[\w}])/g;
const FIELD = /(#\d+|\b\w+)\s*:\s*(#\d+)\s*(?=[,}])/g;
const LITERAL = /#\d+|\b\w+\s*:|\b(?:true|false|null|\d[\d_.]*)\b|[\s,:[\]{}]/g;
/** Where a script that works out its calls keeps their commands: in a list, or under a telling name. */
const LISTED = /(?:[[,]|(?:cmd|command)\w{0,20}\s*[:=])\s*(#\d+)(?=\s*[,;\]}]|\n)/gi;
const PLACE = /^(?:workdir|working_directory|cwd|dir|directory|(?:\w+_)?path|file)$/;
const LEADS_AWAY = /^(?:[\\/~]|\.\.|[a-z]:[\\/]).*$/i;

/** What a step and the string that it came from have in common. */
export function markOf(command: string, changes: readonly FileChange[]): string {
  const names = changes.filter(({ note }) => !note?.startsWith('(moved')).map(({ path }) => path.split(/[\\/]/).at(-1));
  return names.length > 0 ? digest('patch', names.sort().join('\n')) : digest('command', command.trim());
}

function unquoted(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi, (_, wide, narrow, plain) =>
      plain ? (ESCAPES[plain] ?? plain) : String.fromCharCode(Number.parseInt(wide ?? narrow, 16)),
    );
}

function kindOf(name: string | undefined, typed: boolean): ScriptCall['kind'] {
  if (name === 'write_stdin') return typed ? 'input' : 'poll';
  return name === 'exec_command' || name === 'shell_command' || name === 'apply_patch' ? 'step' : 'other';
}

/** Reads the JavaScript in which Codex wraps its calls. Whatever is not a plain call with literal arguments is opaque. */
export function parseScript(source: string): ParsedScript {
  const strings: { readonly value: string; readonly start: number; readonly end: number; mark?: string }[] = [];
  const outline = source.replace(COMMENT_OR_STRING, (token: string, start: number) => {
    if (token[0] === '/') return ' ';
    const name = `#${strings.push({ value: unquoted(token), start, end: start + token.length }) - 1}`;
    // The code in a template stays in sight.
    return token[0] === '`' && token.includes('${') ? `+${token.replaceAll('#', '')}` : name;
  });
  const stringAt = (name = ''): (typeof strings)[number] | undefined => strings[Number(/^#(\d+)$/.exec(name)?.[1])];
  const constants = new Map(Array.from(outline.matchAll(CONSTANT), ([, name, value]) => [name, value]));
  const fieldsOf = (text: string): (readonly [string, string | undefined])[] =>
    Array.from(text.matchAll(FIELD), ([, key = '', value]) => [stringAt(key)?.value ?? key, value]);

  const paths = fieldsOf(outline).flatMap(([key, value]) => (PLACE.test(key) && stringAt(value)?.value) || []);
  for (const string of strings) {
    const changes = string.value.includes('*** Begin Patch') ? parsePatch(string.value) : [];
    if (changes.length > 0) string.mark = markOf('', changes);
    for (const { path } of changes) paths.push(dirname(path));
    if (LEADS_AWAY.test(string.value)) paths.push(string.value);
  }

  // `load` gives what an earlier script stored.
  let opaque = /\b(?:load|eval|globalThis|Function)\b/.test(outline);
  const calls = Array.from(outline.matchAll(CALL), ([, plainName, given, otherName]): ScriptCall => {
    const argument = constants.get(given) ?? given;
    opaque ||= argument?.replace(LITERAL, '') !== '';
    const fields = new Map(fieldsOf(argument ?? ''));
    const typed = argument === undefined || (argument.includes('chars') && stringAt(fields.get('chars'))?.value !== '');
    const kind = kindOf(plainName ?? otherName, typed);
    const string = kind === 'step' ? stringAt(fields.get('cmd') ?? fields.get('command') ?? argument) : undefined;
    if (string) string.mark ??= markOf(string.value, []);
    return string ? { kind, mark: string.mark } : { kind };
  });

  for (const [, name] of calls.some(({ kind, mark }) => kind === 'step' && !mark) ? outline.matchAll(LISTED) : []) {
    const string = stringAt(name);
    if (string) string.mark ??= markOf(string.value, []);
  }

  const pieces: ScriptPiece[] = [];
  let from = 0;
  for (const { value, start, end, mark } of strings) {
    if (!mark) continue;
    pieces.push({ text: source.slice(from, start + 1) }, { text: value, mark });
    from = end - 1;
  }
  return { pieces: [...pieces, { text: source.slice(from) }], calls, paths, opaque };
}
