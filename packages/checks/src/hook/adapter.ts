import type { ToolCall } from '../evaluate/call.js';
import type { Outcome } from '../evaluate/evaluator.js';

/** The hook's script, from the project's root. */
export const HOOK_SCRIPT = '.touchstone/checks-hook.cjs';

/** What the person is told if the script cannot be started. It holds no quotation mark. */
export const DID_NOT_RUN = `The checks of Touchstone did not run, so nothing was stopped: they need node and ${HOOK_SCRIPT}.`;

export type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** What an agent tells its hook, in the terms of checks. */
export type HookEvent = { readonly session: string; readonly cwd: string } & (
  | { readonly kind: 'start' }
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'before'; readonly call: ToolCall }
  /** `job` is a command that outlasts its call. A later call, which need be none that checks know, tells its end. */
  | {
      readonly kind: 'after';
      readonly call?: ToolCall;
      readonly outcome: () => Outcome;
      readonly job?: { readonly id: string; readonly hasEnded: boolean };
    }
  /** `again` is true if a hook has sent the agent back in this turn, and undefined if the agent does not say. */
  | { readonly kind: 'stop'; readonly message: () => string; readonly again?: boolean }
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
  /** The project's file that has the agent run the script. */
  readonly settings: string;
  /** If that file is shared: the events that get an entry in it, and what each holds, in the agent's unit of time. */
  readonly entries?: { readonly events: readonly string[]; readonly command: string; readonly timeout: number };
  /** If that file is Touchstone's own: all of it. */
  readonly text?: string;
  /** Whether a hook can put a question to the person before this call. */
  canAsk(input: Fields): boolean;
  /** The agent can be given words only with a call's result, so a reminder waits for that. */
  readonly remindsLate?: boolean;
  /** What the person should know on installing. */
  readonly notes: readonly string[];
  /** Undefined for an event that no check is about. */
  read(input: Fields): HookEvent | undefined;
  /** What to print. A list is printed one to a line. */
  reply(answer: Answer, kind?: HookEvent['kind']): object;
}
