export const EXIT = {
  done: 0,
  /** The run failed, or left failed work. */
  failed: 1,
  /** Wrong usage or bad input. */
  usage: 2,
  /** A requested gate was not met. */
  gate: 3,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
