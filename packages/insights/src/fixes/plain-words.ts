import { hasMask } from '@touchstone/redact';

const PLAIN = /^[\w@%+=:,./*~ -]{1,200}$/;

/** Whether text from a log is fit to stand in a rule. */
export const isPlain = (text: string): boolean => PLAIN.test(text) && !hasMask(text);
export const unquoted = (word: string): string => word.replace(/^[`']|[`']$/g, '');
