import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { decodeText, environment, expandHome, homeFolder } from '@touchstone/host';
import type { Instructions } from '../derive/same-rule.js';
import { importsOf } from './outline.js';

const MAX_FILES = 500;
const MAX_BYTES = 8 * 1024 * 1024;

/** The folders in which the person keeps settings for all projects. */
export function userFolders(): { claude: string; codex: string } {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = environment();
  return {
    claude: CLAUDE_CONFIG_DIR || join(homeFolder(), '.claude'),
    codex: CODEX_HOME || join(homeFolder(), '.codex'),
  };
}

/** A file's text. One that cannot be read gives the agent nothing either. */
export function textAt(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? decodeText(readFileSync(path)) : '';
  } catch {
    return '';
  }
}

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
  const { claude, codex } = userFolders();
  const paths = new Set([join(root, 'AGENTS.md')]);
  if (agents.includes('codex')) paths.add(join(root, 'AGENTS.override.md')).add(join(codex, 'AGENTS.md'));
  if (agents.includes('claude-code')) {
    for (const folder of [root, join(root, '.claude'), claude]) paths.add(join(folder, 'CLAUDE.md'));
    paths.add(join(root, 'CLAUDE.local.md'));
    for (const folder of [join(root, '.claude'), claude])
      for (const path of filesUnder(join(folder, 'rules'), '.md')) paths.add(path);
  }
  const files: Instructions[] = [];
  for (const path of paths) {
    const text = textAt(path);
    if (text) files.push({ path: relative(root, path).startsWith('..') ? path : relative(root, path), text });
    for (const target of importedTexts(text))
      if (paths.size < MAX_FILES) paths.add(resolve(dirname(path), expandHome(target)));
  }
  return files;
}
