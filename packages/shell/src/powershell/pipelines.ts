/** One command of a pipeline. An unquoted comma stands in its words as `COMMA`. */
export interface Stage {
  readonly words: string[];
  readonly writes: string[];
  /** The blocks and subexpressions within it. */
  readonly inner: Pipeline[][];
  /** It starts with a value, such as a string, so it runs nothing itself. */
  isValue?: boolean;
}

export interface Pipeline {
  readonly stages: readonly Stage[];
  readonly text: string;
  /** What ends it: `&&`, `||`, `;` or the like. */
  readonly joint: string;
}

export const COMMA = '\0';
const MAX_DEPTH = 32;

const TOKEN = new RegExp(
  [
    /(?<space>[^\S\n]+|`\r?\n|<#[\s\S]*?(?:#>|$))/,
    /@(?<mark>['"])[^\S\n]*\n(?<here>[\s\S]*?)(?:(?<=\n)\k<mark>@|$)/,
    /'(?<single>[^']*(?:''[^']*)*)'?/,
    /"(?<double>[^"`]*(?:(?:`[\s\S]|"")[^"`]*)*)"?/,
    /(?<redirect>[\d*]?>>?(?:&\d)?)/,
    /(?<joint>&&|\|\||[;\n|&)}])/,
    /(?<open>[$@]?\(|@?\{)/,
    /`(?<escaped>[\s\S])/,
    /\$\{[^}\n]*\}|\$?[^\s'"`;|&(){}>,$@]+|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);
const ASSIGNMENT = /^(?:\[[\w.[\]]+\])?\$[\w:.{}]+[-+]?=/;

/** Splits PowerShell into pipelines. It takes any text, and knows quoting and nesting but no grammar beyond them. */
export function pipelinesOf(source: string): Pipeline[] {
  let at = 0;

  /** The subexpressions of a string that expands them. */
  function expansions(from: number, to: number, depth: number): Pipeline[][] {
    const [found, resume]: [Pipeline[][], number] = [[], at];
    for (const { index, 0: sign } of source.slice(from, to).matchAll(/`.|\$\(/g)) {
      if (sign !== '$(' || (found.length > 0 && from + index < at)) continue;
      at = from + index + sign.length;
      found.push(block(depth + 1));
    }
    at = found.length > 0 && at > resume ? at : resume;
    return found;
  }

  function block(depth: number): Pipeline[] {
    const pipelines: Pipeline[] = [];
    const blank = (): Stage => ({ words: [], writes: [], inner: [] });
    let [stages, stage, start]: [Stage[], Stage, number] = [[], blank(), at];
    let word: string | undefined;
    let [redirected, called] = [false, false];
    const add = (text: string, isValue = false): void => {
      if (word === undefined && stage.words.length === 0) stage.isValue = isValue && !called;
      word = (word ?? '') + text;
    };
    const endWord = (): void => {
      if (word === undefined) return;
      (redirected ? stage.writes : stage.words).push(word);
      [word, redirected] = [undefined, false];
      // What is assigned or returned is a command in its own right.
      const head = stage.words.length > 2 ? '' : stage.words.join('');
      const assigned = ASSIGNMENT.exec(head)?.[0] ?? /^return$/i.exec(head)?.[0];
      if (assigned === undefined) return;
      stage.words.splice(0, 2, ...[head.slice(assigned.length)].filter(Boolean));
      stage.isValue = !/^\$\w+=[a-z]/i.test(head) || !/^\$\w+=[a-z]/i.test(source.slice(start, at).trim());
    };
    const endStage = (joint: string, end: number): void => {
      endWord();
      if (stage.words.length > 0) stages.push(stage);
      [stage, called] = [blank(), false];
      if (joint === '|') return;
      if (stages.length > 0) pipelines.push({ stages, text: source.slice(start, end).trim(), joint });
      [stages, start] = [[], at];
    };

    if (depth > MAX_DEPTH) at = source.length;
    while (at < source.length) {
      const from = at;
      TOKEN.lastIndex = at;
      const match = TOKEN.exec(source) as RegExpExecArray;
      const { space, mark, here, single, double, redirect, joint, open, escaped } = match.groups ?? {};
      const isEmpty = word === undefined && stage.words.length === 0;
      at += match[0].length;
      if (word === undefined && source[from] === '#')
        at = source.includes('\n', from) ? source.indexOf('\n', from) : source.length;
      else if (space || (joint === '\n' && isEmpty)) endWord();
      else if (joint === '&' && isEmpty) called = true;
      else if (joint === ')' || joint === '}') {
        endStage(joint, from);
        if (depth > 0) return pipelines;
      } else if (joint) endStage(joint, from);
      else if (redirect) {
        endWord();
        redirected = !redirect.includes('&');
      } else if (open) {
        stage.inner.push(block(depth + 1));
        add(source.slice(from, at), true);
      } else if ((here ?? single ?? double) !== undefined) {
        if (double || mark === '"') stage.inner.push(...expansions(from, at, depth));
        add(here ?? single?.replaceAll("''", "'") ?? double?.replace(/[`"]([\s\S])/g, '$1') ?? '', true);
      } else add(escaped ?? (match[0] === ',' ? COMMA : match[0]), /^[$[\d!-]/.test(match[0]));
    }
    endStage('', at);
    return pipelines;
  }

  return block(0);
}
