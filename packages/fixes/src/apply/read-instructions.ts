import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { agentFolder } from '@touchstone/config';
import { expandHome } from '@touchstone/host';
import type { Instructions } from '../derive/same-rule.js';
import { listedAmong, readOf } from './instruction-names.js';
import { importsOf } from './outline.js';
import { textAt } from './text-at.js';

const MAX_FILES = 500;

export function filesUnder(folder: string, ending: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The Markdown and text files that a file imports. Others may hold anything, and are left unread. */
export const importedTexts = (text: string): string[] =>
  importsOf(text).flatMap((path) => /^.+\.(?:md|txt)\b/.exec(path)?.[0] ?? []);

/** The project's and the person's instruction files as they are today, with their imports. */
export function readInstructions(root: string, agents: readonly string[]): Instructions[] {
  const [claude, codex, listed] = [agentFolder('claude-code'), agentFolder('codex'), listedAmong(agents)];
  const paths = new Set(listed.length > 0 && listed.length === new Set(agents).size ? [] : [join(root, 'AGENTS.md')]);
  const follows = paths.size > 0 || listed.some(([, { imports }]) => imports);
  if (agents.includes('codex')) paths.add(join(root, 'AGENTS.override.md')).add(join(codex, 'AGENTS.md'));
  if (agents.includes('claude-code')) {
    for (const folder of [root, join(root, '.claude'), claude]) paths.add(join(folder, 'CLAUDE.md'));
    paths.add(join(root, 'CLAUDE.local.md'));
    for (const folder of [join(root, '.claude'), claude])
      for (const path of filesUnder(join(folder, 'rules'), '.md')) paths.add(path);
  }
  for (const [, names] of listed)
    for (const group of [names.project(root).map((name) => join(root, name)), names.user()])
      for (const path of readOf(names, group)) paths.add(path);
  if (agents.includes('copilot'))
    for (const path of filesUnder(join(root, '.github/instructions'), '.instructions.md')) paths.add(path);
  const files: Instructions[] = [];
  for (const path of paths) {
    const text = textAt(path);
    if (text) files.push({ path: relative(root, path).startsWith('..') ? path : relative(root, path), text });
    for (const target of follows ? importedTexts(text) : [])
      if (paths.size < MAX_FILES) paths.add(resolve(dirname(path), expandHome(target)));
  }
  return files;
}
