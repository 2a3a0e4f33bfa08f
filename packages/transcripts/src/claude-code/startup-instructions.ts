import { dirname, resolve } from 'node:path';
import type { InstructionFile, SessionStart } from '../agent-reader.js';
import { ancestorsOf } from '../checkout-of.js';
import { asObject } from '../json.js';
import { expandHome, type Machine } from '../machine.js';
import { PastFiles } from '../past-files.js';
import { headRecords } from '../sample-records.js';
import { configFolder } from './config-folder.js';
import { splitScope, withScope } from './rule-scope.js';

const USER_FILES = ['CLAUDE.md', 'rules'];
const PROJECT_FILES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/CLAUDE.md', '.claude/rules'];
const MAX_IMPORT_DEPTH = 5;
const MAX_IMPORTS = 100;
const CODE = /```[\s\S]*?```|~~~[\s\S]*?~~~|`[^`\n]*`/g;
const IMPORT = /(?<=^|\s)@((?:\\ |\S)+)/g;
/** Prose only: an imported settings file or key is no rule, and is better not sent anywhere. */
const PROSE = /(?:\.(?:md|mdx|markdown|txt|rst|adoc)|(?:^|\/)(?:README|CONTRIBUTING))$/i;

/** Versions that record the startup files do so between the first prompt and the first reply. */
async function recordsInstructions(logPath: string): Promise<boolean> {
  for await (const record of headRecords(logPath)) {
    if (record.isSidechain) continue;
    if (record.type === 'assistant') break;
    if (record.type === 'attachment' && asObject(record.attachment).type === 'instructions') return true;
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
  if (await recordsInstructions(start.logPath)) return [];
  const past = new PastFiles(start.time);
  const paths = await past.list(configFolder(machine), USER_FILES);
  for (const folder of ancestorsOf(start.cwd).reverse()) paths.push(...(await past.list(folder, PROJECT_FILES)));

  // By text, because AGENTS.md is often a link to CLAUDE.md, and a worktree repeats its parent's files.
  const files = new Map<string, InstructionFile>();
  const visited = new Set(paths);
  const limit = visited.size + MAX_IMPORTS;
  const load = async (path: string, inherited: readonly string[], depth: number): Promise<void> => {
    const { body, globs } = splitScope((await past.read(path)) ?? '');
    if (!body) return;
    const scope = globs.length > 0 ? globs : inherited;
    const text = withScope(body, scope);
    if (!files.has(text)) files.set(text, { path, text });
    for (const target of depth < MAX_IMPORT_DEPTH ? importsOf(body) : []) {
      const imported = resolve(dirname(path), expandHome(target, machine.home));
      if (visited.has(imported) || visited.size >= limit) continue;
      visited.add(imported);
      await load(imported, scope, depth + 1);
    }
  };
  for (const path of new Set(paths)) await load(path, [], 0);
  return [...files.values()];
}
