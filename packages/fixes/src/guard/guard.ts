import { posix } from 'node:path';
import type { Command } from '@touchstone/shell';
import { branchAfter, type Effects, fitsPattern, fitsRule, onBranch, readShell } from '@touchstone/shell';
import type { Access, GuardRule, Place, ToolCall } from './guard-rule.js';
import { placePath, reachesPath } from './match-path.js';

const PROSE = /\.(?:md|mdx|txt|rst)$/i;

/** The branch that is checked out in a folder, which is given from the one in which a call starts. */
export type BranchIn = (folder: string) => string | undefined;

/** A log gives the branch of the session's own checkout only. */
const loggedBranch =
  (place: Place): BranchIn =>
  (folder) =>
    /worktrees[\\/]|\$/.test(folder) || /^[~/]/.test(placePath(folder, place)) ? undefined : place.branch;

/** The commands that a call runs, and the placed paths that it reads and writes. */
export function effectsOf(call: ToolCall, place: Place, branchIn: BranchIn = loggedBranch(place)): Effects {
  const placed = (paths: readonly string[]): string[] => paths.map((path) => placePath(path, place));
  if (call.action === 'read') return { commands: [], reads: placed(call.paths), writes: [], deletes: [] };
  if (call.action === 'edit') return { commands: [], reads: [], writes: placed(call.paths), deletes: [] };
  const { commands: typed, reads, writes, deletes } = readShell(call.command, call.shell);
  const commands = typed.map((command, index) =>
    onBranch(command, () =>
      typed.slice(0, index).reduce((branch, earlier) => branchAfter(earlier, branch), branchIn(command.folder ?? '.')),
    ),
  );
  return { commands, reads: placed(reads), writes: placed(writes), deletes: placed(deletes) };
}

/** The paths that a call uses in one way. */
export function pathsUsed({ reads, writes, deletes }: Effects, access: Access): string[] {
  return { read: reads, write: writes, delete: deletes }[access];
}

/** How often a text occurs, other than as part of a longer name. */
export function occurrences(text: string, within: string): number {
  const escaped = text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  const pattern = `${/^\w/.test(text) ? '\\b' : ''}${escaped}${/\w$/.test(text) ? '\\b' : ''}`;
  return within.match(new RegExp(pattern, 'g'))?.length ?? 0;
}

/** Holds one session's calls against rules. The installed hook and the backtest both decide through it. */
export class Guard {
  readonly #rules: readonly GuardRule[];
  readonly #place: Place;
  /** Rules whose command has not run since the last edit. */
  readonly #owed = new Set<GuardRule>();
  #editedThisTurn = false;

  constructor(rules: readonly GuardRule[], place: Place) {
    this.#rules = rules;
    this.#place = place;
  }

  /** Takes the next call, and returns the strictest rule that stops it. */
  call(call: ToolCall, place: Place = this.#place, branchIn?: BranchIn): GuardRule | undefined {
    const effects = effectsOf(call, place, branchIn);
    const stopping = this.#rules.filter((rule) => this.#stops(rule, call, effects));
    return stopping.find((rule) => !('decision' in rule) || rule.decision === 'deny') ?? stopping[0];
  }

  /** Ends a turn, and returns the rule for which the agent is sent back. */
  endTurn(): GuardRule | undefined {
    const edited = this.#editedThisTurn;
    this.#editedThisTurn = false;
    return edited ? [...this.#owed].find((rule) => rule.type === 'required' && !rule.before) : undefined;
  }

  #stops(rule: GuardRule, call: ToolCall, effects: Effects): boolean {
    const { commands, writes } = effects;
    const inProject = writes.filter((path) => !/^[~/]/.test(path));
    switch (rule.type) {
      case 'command':
        return commands.some((command) => fitsRule(command, rule));
      case 'path':
        return pathsUsed(effects, rule.access).some((path) => reachesPath(path, rule.path));
      case 'text':
        return (
          call.action === 'edit' &&
          inProject.some((path) => rule.extensions.includes(posix.extname(path))) &&
          occurrences(rule.text, call.added) > occurrences(rule.text, call.removed)
        );
      case 'required':
        if (call.action === 'edit' && inProject.some((path) => !PROSE.test(path))) {
          this.#owed.add(rule);
          this.#editedThisTurn = true;
        }
        return commands.some((command) => this.#comesTooSoon(command, rule));
    }
  }

  #comesTooSoon(command: Command, rule: GuardRule & { type: 'required' }): boolean {
    if (fitsPattern(command, rule.command)) this.#owed.delete(rule);
    return rule.before !== undefined && this.#owed.has(rule) && fitsPattern(command, rule.before);
  }
}
