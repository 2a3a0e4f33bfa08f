import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import Slugger from 'github-slugger';
import { lexer, type MarkedToken, type Tokens, walkTokens } from 'marked';
import { filesIn, foldersIn, ROOT, read } from './repository.js';

/** What can be checked in a Markdown file. */
export interface Page {
  /** From the root. */
  readonly path: string;
  readonly blocks: Tokens.Code[];
  readonly spans: string[];
  readonly links: string[];
  readonly anchors: string[];
}

export function readPage(path: string, markdown: string = read(path)): Page {
  const page: Page = { path, blocks: [], spans: [], links: [], anchors: [] };
  const slugger = new Slugger();
  walkTokens(lexer(markdown), (found) => {
    const token = found as MarkedToken;
    if (token.type === 'code') page.blocks.push(token);
    if (token.type === 'codespan') page.spans.push(token.text);
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
    if (token.type === 'heading') page.anchors.push(slugger.slug(token.text));
  });
  return page;
}

/** The README, the manual, and the READMEs of the packages, apps and tools. */
export function readPages(): Page[] {
  const readmes = foldersIn('packages', 'apps', 'tooling').map((folder) => `${folder}/README.md`);
  return ['README.md', ...filesIn('docs', /\.md$/), ...readmes.filter((path) => existsSync(join(ROOT, path)))].map(
    (path) => readPage(path),
  );
}

/** The relative links of a page that lead to no file, or to no heading in it. */
export function brokenLinks(page: Page): string[] {
  return page.links.filter((link) => {
    if (URL.canParse(link)) return false;
    const [file, anchor] = decodeURI(link).split('#');
    const path = file ? posix.join(page.path, '..', file) : page.path;
    if (!existsSync(join(ROOT, path))) return true;
    return anchor !== undefined && !(file ? readPage(path) : page).anchors.includes(anchor);
  });
}
