import type { ToolCall } from '../evaluate/call.js';
import type { Outcome } from '../evaluate/evaluator.js';

/** The hook's script, from the project's root. */
export const HOOK_SCRIPT = '.touchstone/checks-hook.cjs';

export type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** What an agent tells its hook, in the terms of checks. */
export type HookEvent = { readonly session: string; readonly cwd: string } & (
  | { readonly kind: 'start' | 'prompt' }
  | { readonly kind: 'before'; readonly call: ToolCall }
  | { readonly kind: 'after'; readonly call: ToolCall; readonly outcome: () => Outcome }
  /** `again` is true if a hook has sent the agent back in this turn, and undefined if the agent does not say. */
  | { readonly kind: 'stop'; readonly message: string; readonly again?: boolean }
);

export interface Answer {
  readonly action?: 'block' | 'ask' | 'remind';
  /** What goes with the action. */
  readonly message?: string;
  /** For the person alone. */
  readonly warning?: string;
}

/** All that differs between agents. */
export interface Adapter {
  readonly name: string;
  /** The project's file of hook entries, the events that get one, and the command in each. */
  readonly settings: string;
  readonly events: readonly string[];
  readonly command: string;
  /** Whether a hook can put a question to the person before a call. */
  readonly canAsk: boolean;
  /** What the person should know on installing. */
  readonly notes: readonly string[];
  /** Undefined for an event that no check is about. */
  read(input: Fields): HookEvent | undefined;
  /** What to print. */
  reply(answer: Answer, kind?: HookEvent['kind']): object;
}
