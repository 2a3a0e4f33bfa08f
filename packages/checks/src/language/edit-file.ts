import { InputError } from '@touchstone/host';
import { Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument, visit, type YAMLMap } from 'yaml';
import { CHECKS_FILE, type Check } from './check.js';
import { checksFileSchema } from './schema.js';

// These edit the text of a file of checks, and leave every other character of it in place.

const HEADER = "# Touchstone's checks. The agents' hooks read this file at each call, so an edit counts at once.\n";

const startOf = (node: Node): number => node.range?.[0] ?? 0;
const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf('\n') + 1;
const lineEnd = (text: string, at: number): number => text.indexOf('\n', at - 1) + 1 || text.length;
const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);

/** Where a node's last value ends. A block's own range takes in the comments after it. */
function endOf(node: unknown): number {
  if (isMap(node) && !node.flow) return Math.max(...node.items.flatMap(({ key, value }) => [endOf(key), endOf(value)]));
  if (isSeq(node) && !node.flow) return endOf(node.items.at(-1));
  return isNode(node) ? (node.range?.[1] ?? 0) : 0;
}

/** Puts lines after the one on which a position lies. */
function insertLines(text: string, at: number, lines: string, indent: number): string {
  const end = lineEnd(text, at);
  const put = (end === 0 || text[end - 1] === '\n' ? '' : '\n') + lines.replace(/^(?=.)/gm, ' '.repeat(indent));
  return splice(text, end, end, put.replaceAll('\n', newlineOf(text)));
}

function read(text: string): { list: unknown; entries: YAMLMap[]; isFlow: boolean } {
  const document = parseDocument(text);
  if (document.errors.length > 0)
    throw new InputError(`${CHECKS_FILE} is not valid YAML, and nothing was changed: mend it and try again.`);
  const list = document.get('checks', true);
  const isFlow = isMap(document.contents) && document.contents.flow === true;
  return { list, entries: isSeq(list) ? list.items.filter(isMap) : [], isFlow };
}

export const idsIn = (text: string): string[] => read(text).entries.map((entry) => String(entry.get('id')));

/** The checks in a text, or undefined if it has a mistake. */
export function checksIn(text: string): Check[] | undefined {
  const document = parseDocument(text);
  return document.errors.length > 0 ? undefined : checksFileSchema.safeParse(document.toJS() ?? {}).data?.checks;
}

function entryText(check: Check): string {
  const document = new Document([check], { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node, parents) {
      node.flow = parents.length > 1 && node.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true, blockQuote: false, flowCollectionPadding: false });
}

export function withCheck(text: string, check: Check): string {
  const { list, isFlow } = read(text);
  if (isSeq(list) && list.flow && (list.items.length > 0 || isFlow)) {
    const last = list.items.at(-1);
    const at = last ? endOf(last) : startOf(list) + 1;
    return splice(text, at, at, (last ? ', ' : '') + JSON.stringify(check));
  }
  if (isSeq(list) && !list.flow)
    return insertLines(text, endOf(list), entryText(check), startOf(list) - lineStart(text, startOf(list)));
  if (!isNode(list))
    return insertLines(text || HEADER, Infinity, `checks:\n${entryText(check).replace(/^(?=.)/gm, '  ')}`, 0);
  const from = text.slice(0, startOf(list)).trimEnd().length;
  const bare = startOf(list) === endOf(list) ? text : splice(text, from, endOf(list));
  return insertLines(bare, from, entryText(check), 2);
}

export function withoutCheck(text: string, id: string): string {
  const { list, entries } = read(text);
  const index = entries.findIndex((entry) => entry.get('id') === id);
  const [before, entry, after] = [entries[index - 1], entries[index], entries[index + 1]];
  if (!entry || !isSeq(list)) return text;
  if (list.flow)
    return before
      ? splice(text, endOf(before), endOf(entry))
      : splice(text, startOf(entry), after ? startOf(after) : endOf(list) - 1);
  return splice(text, lineStart(text, text.lastIndexOf('-', startOf(entry) - 1)), lineEnd(text, endOf(entry)));
}

/** Switches a check on or off. */
export function withSwitch(text: string, id: string, enabled: boolean): string {
  const entry = read(text).entries.find((one) => one.get('id') === id);
  if (!entry || (entry.get('enabled') !== false) === enabled) return text;
  const { key, value } = entry.items.find((pair) => String(pair.key) === 'enabled') ?? {};
  if (isNode(key) && isNode(value)) {
    const [from, to] = [lineStart(text, startOf(key)), lineEnd(text, endOf(value))];
    if (enabled && text.slice(from, to).trim() === 'enabled: false') return splice(text, from, to);
    return splice(text, endOf(key), endOf(value), `: ${enabled}`);
  }
  const named = entry.get('id', true) as Node;
  if (entry.flow) return splice(text, endOf(named), endOf(named), ', "enabled": false');
  return insertLines(text, endOf(named), 'enabled: false\n', startOf(entry) - lineStart(text, startOf(entry)));
}
