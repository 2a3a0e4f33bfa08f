import { basename, dirname, join, resolve } from 'node:path';
import { expandHome, realOrGiven } from '@touchstone/host';
import { headRecords } from '../../lines/sample-records.js';
import { ancestorsOf } from '../../projects/repository.js';
import { asObject } from '../../records/json.js';
import type { InstructionFile, Machine, SessionStart } from '../../source.js';
import { isSince } from './record-types.js';
import { splitScope, withScope } from './rule-scope.js';

/** Where Claude Code keeps the user's settings, instructions and logs. */
export function configFolder({ env, home }: Machine): string {
  return resolve(env.CLAUDE_CONFIG_DIR ? expandHome(env.CLAUDE_CONFIG_DIR, env) : join(home, '.claude'));
}

const USER_FILES = ['CLAUDE.md', 'rules'];
const CLAUDE_FILES = ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'];
const AGENTS_FILES = ['AGENTS.md', '.claude/AGENTS.md'];
const FIRST_TO_READ_AGENTS_FILES = '2.1.277';
const MAX_IMPORT_DEPTH = 5;
const MAX_IMPORTS = 100;
const CODE = /```[\s\S]*?```|~~~[\s\S]*?~~~|`[^`\n]*`/g;
const IMPORT = /(?<=^|\s)@((?:\\ |\S)+)/g;
/** Prose only: an imported settings file or key is no rule, and is better not sent anywhere. */
const PROSE = /(?:\.(?:md|mdx|markdown|txt|rst|adoc)|(?:^|\/)(?:README|CONTRIBUTING))$/i;

/** Versions that record the startup files do so between the first prompt and the first reply. */
async function readStartup(logPath: string): Promise<{ recorded: boolean; knowsAgentsFiles: boolean }> {
  let knows: boolean | undefined;
  let recorded = false;
  for await (const record of headRecords(logPath)) {
    if (record.isSidechain) continue;
    knows ??= isSince(record, FIRST_TO_READ_AGENTS_FILES);
    recorded = record.type === 'attachment' && asObject(record.attachment).type === 'instructions';
    if (recorded || record.type === 'assistant') break;
  }
  return { recorded, knowsAgentsFiles: knows ?? true };
}

/** A CLAUDE.md in or above the working directory is read in place of every AGENTS.md. The user's own does not count. */
async function hasClaudeFile({ cwd, past }: SessionStart, machine: Machine): Promise<boolean> {
  const usersOwn = join(realOrGiven(configFolder(machine)), 'CLAUDE.md');
  for (const path of ancestorsOf(cwd).flatMap((folder) => CLAUDE_FILES.map((name) => join(folder, name)))) {
    if (path !== usersOwn && (await past.hadText(path))) return true;
  }
  return false;
}

function importsOf(text: string): string[] {
  return [...text.replace(CODE, ' ').matchAll(IMPORT)]
    .map(([, target = '']) => target.replaceAll('\\ ', ' ').replace(/#.*|[.,;:!?)]{1,3}$/, ''))
    .filter((target) => PROSE.test(target));
}

/** The user's instruction files, then those of each folder down to the working directory, each with its imports. */
export async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  const { past, own } = start;
  const { recorded, knowsAgentsFiles } = await readStartup(start.logPath);
  if (recorded) return [];
  const fallsBack = knowsAgentsFiles && !(await hasClaudeFile(start, machine));
  const names = [...(fallsBack ? AGENTS_FILES : CLAUDE_FILES), '.claude/rules'];
  const paths = own ? await past.list(configFolder(machine), USER_FILES) : [];
  for (const folder of ancestorsOf(start.cwd).reverse()) paths.push(...(await past.list(folder, names)));

  // By text, because one file is often a link to another, and a worktree repeats its parent's files.
  const files = new Map<string, InstructionFile>();
  const visited = new Set(paths);
  const limit = visited.size + MAX_IMPORTS;
  const load = async (path: string, inherited: readonly string[], depth: number): Promise<void> => {
    if (!own && basename(path) === 'CLAUDE.local.md') return;
    const { body, globs } = splitScope((await past.read(path)) ?? '');
    if (!body) return;
    const scope = globs.length > 0 ? globs : inherited;
    const text = withScope(body, scope);
    if (!files.has(text)) files.set(text, { path, text });
    for (const target of depth < MAX_IMPORT_DEPTH ? importsOf(body) : []) {
      const imported = resolve(dirname(path), expandHome(target, machine.env));
      if (visited.has(imported) || visited.size >= limit) continue;
      visited.add(imported);
      await load(imported, scope, depth + 1);
    }
  };
  for (const path of new Set(paths)) await load(path, [], 0);
  return [...files.values()];
}
