import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { ADAPTERS } from '@touchstone/checks';
import { agentFolder } from '@touchstone/config';
import { homeFolder, InputError } from '@touchstone/host';
import type { Agent } from '@touchstone/transcripts';
import { listedAmong, newFileOf, readOf } from './instruction-names.js';
import type { ProjectFiles } from './project-files.js';
import { filesUnder, importedTexts } from './read-instructions.js';
import { textAt } from './text-at.js';

/** What one agent reads of a folder's instruction files. */
export interface Reader {
  /** Where a new rule goes, unless another file has its heading. */
  readonly home: string;
  readonly loaded: readonly string[];
  /** What `home` starts with, if it has to be made. */
  readonly opening?: string;
  /** How many bytes of `home` are read. */
  readonly limit?: number;
  /** What the person should know if a rule goes to `home`. */
  readonly note?: string;
}

const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const CODEX_LIMIT = 32 * 1024;
const IMPORT_DEPTH = 4;

/** One name for a file, whatever links lead to it. */
export const realName = (files: ProjectFiles, file: string): string =>
  files.root === undefined ? file : relative(files.root, files.locate(file)).replaceAll(sep, '/');

/** Those of these files, and of their imports, that are in the folder and can be rewritten. */
export function withImports(files: ProjectFiles, names: readonly string[], depth = IMPORT_DEPTH): string[] {
  const found = [...new Set(names)].flatMap((name) => {
    try {
      const text = files.read(realName(files, name));
      return text === undefined ? [] : { file: realName(files, name), text };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const imported = found.flatMap(({ file, text }) =>
    importedTexts(text).flatMap((path) => (/^[~/]/.test(path) ? [] : posix.join(posix.dirname(file), path))),
  );
  return [
    ...new Set([...found.map(({ file }) => file), ...(depth > 0 ? withImports(files, imported, depth - 1) : [])]),
  ];
}

/** The file, here or above, whose presence makes Claude Code skip AGENTS.md. The person's own does not. */
function shadowOver(root: string): string | undefined {
  const own = [agentFolder('claude-code'), join(homeFolder(), '.claude')]
    .map((folder) => join(folder, 'CLAUDE.md'))
    .flatMap((path) => (existsSync(path) ? realpathSync.native(path) : []));
  for (let folder = root; ; folder = dirname(folder)) {
    const found = CLAUDE_FILES.map((name) => join(folder, name)).find(
      (path) => existsSync(path) && !own.includes(realpathSync.native(path)),
    );
    if (found || dirname(folder) === folder) return found && relative(root, found);
  }
}

function claudeReader(files: ProjectFiles): Reader {
  const { root } = files;
  const shadow = root && shadowOver(root);
  const rules = root ? filesUnder(join(root, '.claude/rules'), '.md').map((path) => relative(root, path)) : [];
  const loaded = withImports(files, [...(shadow ? CLAUDE_FILES : ['AGENTS.md', '.claude/AGENTS.md']), ...rules]);
  const own = CLAUDE_FILES.slice(0, 2).find((file) => files.has(file));
  const [shared] = withImports(files, ['AGENTS.md'], 0);
  if (shared && (own ? withImports(files, [own]) : loaded).includes(shared)) return { home: shared, loaded };
  if (own || !files.has('AGENTS.md')) return { home: own ?? 'CLAUDE.md', loaded };
  if (!shadow) return { home: 'AGENTS.md', loaded };
  // A new CLAUDE.md would hide AGENTS.md from the teammates who do get it.
  const note = `Claude Code skips AGENTS.md here because of ${shadow}, so its rule goes in .claude/rules/.`;
  return { home: '.claude/rules/touchstone.md', loaded, note };
}

function codexReader(files: ProjectFiles): Reader {
  const home = files.has('AGENTS.override.md') ? 'AGENTS.override.md' : 'AGENTS.md';
  const [own, project] = [agentFolder('codex'), files.root && join(files.root, '.codex')].map((folder) => {
    const [top = ''] = folder ? textAt(join(folder, 'config.toml')).split(/^\s*\[/m) : [];
    const digits = /^\s*project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(top)?.[1];
    return digits === undefined ? undefined : Number(digits.replaceAll('_', ''));
  });
  // A project's settings count only once it is trusted, so they are not relied on for more room.
  const limit = Math.min(own ?? CODEX_LIMIT, project ?? Number.POSITIVE_INFINITY);
  return { home, loaded: withImports(files, [home], 0), limit };
}

/** What the agents read in a project. Codex comes first, since Claude Code may import its file. */
export function projectReaders(files: ProjectFiles, agents: readonly Agent[]): Reader[] {
  const readers = [
    ...(agents.includes('codex') ? [codexReader(files)] : []),
    ...(agents.includes('claude-code') ? [claudeReader(files)] : []),
  ];
  for (const [agent, names] of listedAmong(agents)) {
    // A file that an earlier agent's rule will make counts as being there.
    const has = (file: string): boolean => files.has(file) || readers.some(({ home }) => home === file);
    const all = names.project(files.root);
    const read = readOf(names, all, has);
    const loaded = [
      ...new Set([
        ...withImports(files, read, names.imports ? IMPORT_DEPTH : 0),
        ...read.filter((file) => !files.has(file)),
      ]),
    ];
    const home = loaded.includes('AGENTS.md') ? 'AGENTS.md' : (read[0] ?? newFileOf(all));
    const [old] = readOf(names, all, (file) => files.has(file));
    const isHidden = names.firstOnly && old && old !== home;
    const maker = readers.findIndex((reader) => reader.home === home);
    const note = `${ADAPTERS[agent].name} will read the new ${home} in place of ${old}: copy over the rules that it needs.`;
    if (isHidden && maker >= 0) readers[maker] = { ...(readers[maker] as Reader), note };
    readers.push({ home, loaded });
  }
  if (readers.length > 0) return readers;
  return [
    { ...codexReader(files), limit: undefined, note: 'Your own agent must load this file for the rule to count.' },
  ];
}
