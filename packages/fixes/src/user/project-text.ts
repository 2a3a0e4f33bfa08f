import type { Finding } from '@touchstone/judge';
import type { StoredProject } from '@touchstone/ledger';
import { hasMask } from '@touchstone/redact';
import { CODE_SPAN } from '../apply/outline.js';

/** What is known of one of a problem's projects. */
export interface ProjectText {
  readonly project: StoredProject;
  readonly findings: readonly Pick<Finding, 'context' | 'evidence' | 'expectation'>[];
  /** The texts of its own instruction files. */
  readonly instructions: readonly string[];
}

/** Names that any project might use. */
const COMMON = new Set(
  `claude.md agents.md readme readme.md .env .gitignore package.json node_modules e.g i.e a.m p.m main master origin head
  claude code codex github gitlab git gh pr prs ci api apis cli ui url urls id ids json yaml sql html css http https todo todos
  markdown english javascript typescript python node.js macos linux windows i
  add amend branch checkout checks clean cherry-pick commit create diff fetch log merge pull push rebase reset restore
  revert show stash status switch tag view worktree cat cd chmod cp curl find grep kill ls mv pkill rm sed sleep sudo
  --all --amend --cached --force --force-with-lease --hard --help --json --no-verify --staged --stat --dry-run -rf`.split(
    /\s+/,
  ),
);
/** A program that runs a project's own scripts, with the word after it. */
const RUNNER =
  /\b(?:(?:npm|pnpm|yarn|bun|deno|uv|poetry|cargo|go) run|npm|npx|pnpm|yarn|bun|make|just|task|rake|cargo|gradle|mvn) [\w:-]+/gi;
const BRANCH = /\b(?:origin|upstream|checkout|switch|merge|rebase|[Oo]n branch|--base)(?: -\w+)* ([\w./-]+)/g;
const WORD = /[\p{L}\p{N}_@#~$./\\:-]+/gu;
/** The shape of a path, a file, an address, a ticket or a name in code. */
const SHAPED = /[_\\@~$]|\.\w|^\/.|\/$|\/.*[/\d-]|[\d-].*\/|\w:\S|#\d|\p{Ll}\p{Lu}|\p{L}-?\d/u;
const PASSAGE_WORDS = 7;

const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.replace(/[.:]+$/, ''));
const spaced = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
const isCommon = (word: string): boolean => COMMON.has(word.toLowerCase()) || /^-\w$|^[^\p{L}]*$/u.test(word);

/** Makes a test that gives the first piece of a text that belongs to a project. Where it cannot tell, it gives the piece. */
export function projectTextFinder(projects: readonly ProjectText[]): (text: string) => string | undefined {
  const known = projects.map(({ project, findings, instructions }) => {
    const lines = findings.flatMap(({ context }) => context);
    const quotes = findings.flatMap(({ expectation }) =>
      expectation?.source === 'instruction' ? expectation.quote : [],
    );
    const rules = [...instructions, ...quotes].join('\n');
    const calls = lines.flatMap(({ kind, text }) => (kind === 'call' ? text : [])).join('\n');
    const all = [rules, ...[...lines, ...findings.flatMap(({ evidence }) => evidence)].map(({ text }) => text)].join(
      '\n',
    );
    const commands = [calls, ...(all.match(CODE_SPAN) ?? [])].join('\n');
    const names = [
      ...[project.name, ...project.name.split('/'), project.root.split(/[\\/]/).at(-1) ?? ''],
      ...Array.from(commands.matchAll(BRANCH), ([, branch = '']) => branch).filter((branch) => !isCommon(branch)),
      // A plain word in a call is most often just a word.
      ...wordsOf(calls)
        .flatMap((word) => (word.includes('/') ? [word, ...word.split('/')] : []))
        .filter((part) => /\w[/-]\w/.test(part)),
    ];
    return { names: [...new Set(names)], rules: spaced(rules), commands: spaced(commands), all: spaced(all) };
  });
  const count = (part: 'rules' | 'commands' | 'all', text: string): number =>
    known.filter((one) => one[part].includes(spaced(text))).length;

  return (text) => {
    if (hasMask(text)) return 'masked text';
    const flat = spaced(text);
    const words = flat.trim().split(' ');
    const code = (text.match(CODE_SPAN) ?? []).map((span) => span.replaceAll('`', ''));
    const properNames = text.match(/(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{N}]+/gu) ?? [];
    const passages = words.slice(PASSAGE_WORDS - 1).map((_, at) => words.slice(at, at + PASSAGE_WORDS).join(' '));
    const found = [
      ...known.flatMap(({ names }) => names).filter((name) => name && flat.includes(spaced(name))),
      ...wordsOf(text).filter((word) => SHAPED.test(word) && !COMMON.has(word.toLowerCase())),
      ...code.filter((span) => !wordsOf(span).every(isCommon) && count('commands', span) < 2),
      ...(text.match(RUNNER) ?? []).filter((command) => count('commands', command) === 1),
      ...properNames.filter(
        (name) => !isCommon(name) && !/^(?:NOT|NEVER|ALWAYS|MUST)$/.test(name) && count('all', name) > 0,
      ),
      ...passages.filter((passage) => count('rules', passage) === 1),
    ];
    return found[0] && `"${found[0]}"`;
  };
}
