export const EVENTS = ['command', 'edit', 'read', 'delete', 'stop'] as const;
export const ACTIONS = ['block', 'ask', 'remind'] as const;

/** A program and words that must be there. `with` and `without` are regular expressions over its pipeline. */
export type Pattern = string | { readonly run: string; readonly with?: string; readonly without?: string };

/** Steps such as `edit main.go` and `run make test`. The last is the moment that is tested. */
export type Example = readonly string[];

/** A check as `.touchstone/checks.yaml` holds it, less its empty fields. It is data: none of it is ever run. */
export interface Check {
  readonly id: string;
  readonly on: (typeof EVENTS)[number];
  readonly command?: readonly Pattern[];
  readonly except?: readonly Pattern[];
  readonly path?: readonly string[];
  readonly branch?: readonly string[];
  readonly contains?: string;
  readonly unless_contains?: string;
  /** A regular expression over the text that an edit takes out. */
  readonly removes?: string;
  readonly after_edit?: readonly string[];
  readonly unless_ran?: readonly Pattern[];
  readonly failed_if?: string;
  readonly action: (typeof ACTIONS)[number];
  readonly message: string;
  /** False switches it off. */
  readonly enabled?: boolean;
  readonly fires_on?: readonly Example[];
  readonly quiet_on?: readonly Example[];
}

export const CHECKS_FILE = '.touchstone/checks.yaml';

export const runOf = (pattern: Pattern): string => (typeof pattern === 'string' ? pattern : pattern.run);

/** Whether a check depends on what the session did earlier. */
export const needsState = ({ after_edit, unless_ran }: Check): boolean => Boolean(after_edit ?? unless_ran);

const quoted = (items: readonly string[], joint: string): string =>
  items.map((item) => `\`${item}\``).join(` ${joint} `);
const commands = (patterns: readonly Pattern[]): string =>
  quoted(
    patterns.flatMap((one) => runOf(one).split(' || ')),
    'or',
  );

/** What is still to be run, in words. */
export const describeRuns = (patterns: readonly Pattern[]): string =>
  patterns.map((one) => commands([one])).join(', and ');

const VERBS = { block: 'Block', ask: 'Ask before', remind: 'Remind at' };
const MOMENTS = {
  command: 'a command',
  edit: 'an edit',
  read: 'a read',
  delete: 'a deletion',
  stop: 'the end of a turn',
};

/** One sentence on what a check does. */
export function describeCheck(check: Omit<Check, 'id' | 'message'>): string {
  const { on, command, except, path, branch, contains, unless_contains, removes, after_edit, unless_ran } = check;
  return [
    `${VERBS[check.action]} ${on === 'command' && command ? commands(command) : MOMENTS[on]}`,
    path && ` ${on === 'command' ? 'on' : 'of'} ${quoted(path, 'or')}`,
    on !== 'command' && command && ` by ${commands(command)}`,
    branch && ` on the branch ${quoted(branch, 'or')}`,
    contains && ` that ${{ stop: 'says', edit: 'adds' }[on as string] ?? 'holds'} /${contains}/`,
    removes && ` that takes out /${removes}/`,
    unless_contains && `, but not with /${unless_contains}/`,
    except && `, except with ${commands(except)}`,
    after_edit && `, after an edit of ${quoted(after_edit, 'or')}`,
    unless_ran && `, unless ${describeRuns(unless_ran)} has succeeded${after_edit ? ' since' : ''}`,
  ]
    .filter(Boolean)
    .join('');
}
