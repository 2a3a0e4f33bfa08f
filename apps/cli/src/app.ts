import { setFlagsFromString } from 'node:v8';
import { openTouchstone, type Touchstone } from '@touchstone/core';
import { terminal } from './terminal/terminal.js';

/** The application, in whatever surroundings `main` was given. */
export const touchstone: Touchstone = openTouchstone();

/** By default V8 lets the heap grow to four times what is alive before it collects, and judging makes much garbage. */
export function keepHeapSmall(): void {
  if (terminal().streams === process) setFlagsFromString('--heap-growing-percent=50');
}
