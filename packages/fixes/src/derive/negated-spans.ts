import { hasMask } from '@touchstone/redact';
import { clausesOf, withoutWanted } from './prohibitions.js';

const PLAIN = /^[\w@%+=:,./*~ -]{1,200}$/;

/** Whether text from a log is fit to stand in a rule. */
export const isPlain = (text: string): boolean => PLAIN.test(text) && !hasMask(text);
export const unquoted = (word: string): string => word.replace(/^[`']|[`']$/g, '');

const ENGLISH =
  /\b(?:never|do not|don'?t|(?:must|should)(?: not|n't)|avoid|instead of|rather than)\s(?!forget|skip|omit)(.+)/i;
/** In other languages a negation may come after what it is about. */
const OTHER =
  /(?<!\p{L})(?:nie|niemals|nicht|kein\p{L}*|jamais|ne|nunca|jamás|não|non|mai|nooit|niet|aldrig|не|никогда|нельзя|no (?:uses|usar|ejecutes|ejecutar|hagas))(?![\p{L}-])|不要|不得|不准|切勿|禁止|严禁|ないで|しない|いけない|금지|하지 마/iu;
/** What follows these is what is wanted, or when, and is not what is forbidden. */
const TURN =
  /,\s|[，、。；]|\s[-–]+\s|[—(]|\b(?:without|unless|until|before|after|except|outside|other than|but|because|instead(?! of)|ohne|sondern|sans|mais|sin|sino|sem|senza)\b/i;
const PASSING = /\b(?:yet|for now|right now|today|this time)\b/i;

/** Whether a ban was only for the moment. */
export const isPassing = (text: string): boolean => PASSING.test(text);

/** The words of each stretch of a text that stands under a negation, unless a shell would have to expand it. */
export function negatedSpans(text: string): string[][] {
  const { clauses, restore } = clausesOf(text);
  return clauses
    .flatMap((clause) => withoutWanted(clause).split(TURN))
    .flatMap((part) => ENGLISH.exec(part)?.[1] ?? (OTHER.test(part) ? part : []))
    .map(restore)
    .filter((span) => !span.includes('$('))
    .map((span) => span.match(/[\w@%+=:./*~\u00c0-\u024f-]+/g) ?? []);
}
