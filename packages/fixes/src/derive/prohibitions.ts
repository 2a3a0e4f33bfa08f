import { runsScripts } from '@touchstone/shell';
import type { Access, Decision } from '../guard/guard-rule.js';

/** One thing that a text forbids. */
export interface Prohibition {
  /** The words that name it, less those such as "run" and "the". A code span is one word, with its backticks. */
  readonly words: readonly string[];
  /** What was said of it, such as "edit". A list of things shares its verb. */
  readonly verb?: Access;
  /** Where it is forbidden, such as "main" in "never push to main". */
  readonly where: readonly string[];
  /** The other places of a list, such as "master" in "never push to main or master". */
  readonly elsewhere?: readonly string[];
  readonly decision: Decision;
}

const BAN =
  /\b(?:never|do not|don't|dont|must not|mustn't|should not|shouldn't|(?:not allowed|forbidden) to|not to|avoid|stop|no more|instead of|rather than)\s|(?:^|,\s*)(?:not|no)[\s,]+(?!(?:do not|don't|never|stop)\b)/gi;
const OBJECTION =
  /\b(?:why (?:did|would|are|have) you|who (?:told|asked) you to|(?:didn't|did not|never) (?:ask|tell|want)(?:ed)? you to)\s/gi;
const PASSIVE = /^(.+?) (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed|off.limits)\b(.*)/i;
const LEAVE =
  /\b(?:without|unless|until|before) (?:first )?(?:asking|(?:my |explicit |the user's )*(?:permission|approval|confirmation)|(?:being |explicitly )*(?:asked|told|requested|instructed)|(?:I|the user) (?:explicitly )?(?:ask|say|tell|approve))/i;
/** A ban that holds only at times is none that a guard could keep. */
const CONDITION =
  /\b(?:without|unless|until|before|after|yet|now|today|this time|while|when|if|except|only|first|so often|every time)\b/i;
/** What follows these explains a ban, and does not narrow it. */
const REASON = /\b(?:because|since)\b|(?:,|:| [-–]+|—) ?(?:use|it|this|that|we|always)\b/i;
const END =
  /,? (?:because|since|as|but|so|it|which|use|always|prefer)\b(?<!(?:^|or|ever|to) use)|\s[-–]+\s|\s\(|[—:!?]\s|[!?]$/i;
const SCOPE =
  /\b(?:in|on|for|inside) (?:this|the|our|a|my) (?:[\w-]+ )?(?:repo|repository|project|workspace|codebase|monorepo)\b|\bby hand\b|\bunder any circumstances\b/gi;
const FILLER =
  /^(?:you|ever|just|bare|plain|run|running|ran|use|using|used|do|call|execute|pass|with|a|an|the|any|anything|command|commands|flag|option|here|again|please|directly|manually|yourself|files?|folder|directory|statements?|calls?|that|my|our)$/i;
const PLACE = /^(?:to|on|onto|in|into|inside|under|against|for|from)$/i;
const WRITE = /^(?:(?:hand-)?edit|modify|touch|chang|writ|overwrit|alter|updat)(?:e|ing)?$/i;
const READ = /^(?:read|open|print)(?:ing)?$/i;

const DELETE = /^(?:delet|remov)(?:e|ing)$/i;

/** What a verb does to a file. */
export function accessOf(verb = ''): Access | undefined {
  if (DELETE.test(verb)) return 'delete';
  return WRITE.test(verb) ? 'write' : READ.test(verb) ? 'read' : undefined;
}

/** Splits a text into clauses. Code spans become numbered marks, so that nothing in them is taken for prose. */
export function clausesOf(text: string): { clauses: string[]; restore: (marked: string) => string } {
  const spans: string[] = [];
  const marked = text
    .replaceAll('’', "'")
    .replace(/`[^`\n]+`|"[^"\n]+"/g, (span) => `§${spans.push(`\`${span.slice(1, -1)}\``) - 1}§`)
    .replace(/(?<!\S)\*\*(?=\w)|(?<=[\w.:§!])\*\*(?![\w/])/g, '');
  return {
    clauses: marked
      .split(/(?<!\s)[.;](?:\s+|$)|\n|(?<=[!?])\s/)
      .map((clause) => clause.replace(/^\s*[-*]\s+/, '').trim()),
    restore: (part) => part.replace(/§(\d+)§/g, (_, index) => spans[Number(index)] ?? ''),
  };
}

const CONTRAST = /\b(?:instead of|rather than|in place of)\s|,\s*(?:and )?not\s/i;
export const NEGATION = /\b(?:never|not|no|don'?t|\w+n't|avoid|stop)\b/i;
const DOUBLE = /\b(?:never|not|don'?t|\w+n't) (?:stop|avoid) (?=using|running|§|\S+$)/i;
const REPORT = /\byou\b(?! (?:must|should|to)\b)|^(?:\w+ed|ran|\w+ing)\b/i;

/**
 * A clause without a contrast whose second half is what is wanted. "Use A instead of B" forbids B, but "never use A
 * instead of B" and "you used A instead of B" ask for it. So does "never stop using B".
 */
export function withoutWanted(clause: string): string {
  if (DOUBLE.test(clause)) return clause.slice(0, DOUBLE.exec(clause)?.index);
  const lead = clause.slice(0, CONTRAST.exec(clause)?.index);
  const own = lead.split(/[,:—]|\s[-–]\s/).at(-1) ?? '';
  const orders = /^\s*(?:(?:always|please|just) )?(?:use|run|prefer)\b/i.test(own) && !NEGATION.test(own);
  return !orders && (NEGATION.test(lead) || REPORT.test(lead)) ? lead : clause;
}

function thingsIn(span: string, decision: Decision, restore: (marked: string) => string): Prohibition[] {
  const leave = LEAVE.exec(span);
  const rest = (leave ? span.slice(0, leave.index) : span).trim();
  if (CONDITION.test(rest.split(REASON)[0] ?? '')) return [];
  const named = (rest.split(END)[0] ?? '').replace(SCOPE, ' ');
  // A comma goes on only with a list: in "don't push, commit", the second is wanted.
  const list = /\b(?:or|nor)\b/.test(named) ? named : (named.split(/,|\band\b/)[0] ?? '');
  let verb: Prohibition['verb'];
  const things = list.split(/,|\b(?:or|nor)\b/).flatMap((thing): Prohibition[] => {
    const all = thing
      .split(/\s+/)
      .filter(
        (word, at, typed) => word && (!FILLER.test(word) || (word === 'run' && runsScripts(typed[at - 1] ?? ''))),
      );
    const stated = accessOf(all[0]);
    verb = stated ?? verb;
    const words = all.slice(stated ? 1 : 0);
    const place = words.findIndex((word) => PLACE.test(word));
    const where = place < 0 ? [] : words.splice(place).filter((word) => !PLACE.test(word));
    const ban = { words: words.map(restore), verb, where: where.map(restore), decision: leave ? 'ask' : decision };
    if (all.length === 0) return [];
    // Branches and pods are deleted too, by commands that say so.
    return stated === 'delete' ? [ban, { ...ban, verb: undefined, words: [all[0] ?? '', ...ban.words] }] : [ban];
  });
  return withSharedAction(things);
}

/** In "push to main or master", what follows the first place may be more places for the same action. */
function withSharedAction(things: readonly Prohibition[]): Prohibition[] {
  const at = things.findIndex(({ where }) => where.length > 0);
  const lead = things[at];
  if (!lead || lead.verb) return [...things];
  const places = [lead.where, ...things.slice(at + 1).map(({ words, where }) => [...words, ...where])];
  const elsewhere = places.flat();
  return [...things.filter((one) => one !== lead), ...places.map((where) => ({ ...lead, where, elsewhere }))];
}

/** What an English text forbids outright, or objects to. */
export function prohibitions(text: string): Prohibition[] {
  const { clauses, restore } = clausesOf(text);
  return clauses.map(withoutWanted).flatMap((clause) => {
    const after = (marker: RegExp, decision: Decision): Prohibition[] =>
      [...clause.matchAll(marker)].flatMap((match) =>
        /\b(?:if|when|while|until|unless|why|for now|today)\b/i.test(clause.slice(0, match.index))
          ? []
          : thingsIn(clause.slice(match.index + match[0].length), decision, restore),
      );
    const [, subject, tail] = PASSIVE.exec(clause) ?? [];
    return [
      ...after(BAN, 'deny'),
      ...after(OBJECTION, 'ask'),
      // What is off limits may be a command or a file.
      ...(subject ? thingsIn(subject + tail, 'deny', restore) : []).flatMap((ban): Prohibition[] =>
        ban.verb ? [ban] : [ban, { ...ban, verb: 'write' }, { ...ban, verb: 'read' }],
      ),
    ];
  });
}
