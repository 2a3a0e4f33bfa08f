import { evaluate, type Node, parse, type ValueNode } from '@humanwhocodes/momoa';

export type JsonPath = readonly (string | number)[];

const start = (node: Node): number => node.loc.start.offset;
const end = (node: Node): number => node.loc.end.offset;

function childrenOf(node: ValueNode): (Node & { readonly value: ValueNode })[] {
  if (node.type === 'Object') return node.members;
  return node.type === 'Array' ? node.elements.map(({ value }) => ({ ...value, value })) : [];
}

/** Of two members with one name the last counts, as in `JSON.parse`. */
function indexOf(node: ValueNode, key: string | number | undefined): number {
  if (node.type !== 'Object') return Number(key);
  return node.members.findLastIndex(({ name }) => name.type === 'String' && name.value === key);
}

function nodeAt(text: string, path: JsonPath): ValueNode {
  return path.reduce(
    (node, key) => {
      const child = childrenOf(node)[indexOf(node, key)];
      if (!child) throw new RangeError(`There is nothing at ${path.join('.')}.`);
      return child.value;
    },
    parse(text, { mode: 'jsonc' }).body,
  );
}

/** The value of a JSON text that may hold comments, as Gemini CLI's settings do. An error has the `line`. */
export const parseCommented = (text: string): unknown => evaluate(parse(text, { mode: 'jsonc' }));

function splice(text: string, from: number, to: number, inserted = ''): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

/** Adds a value to the end of an array, or under `name` to an object, in the text's own style. */
export function appendJson(text: string, path: JsonPath, value: unknown, name?: string): string {
  const node = nodeAt(text, path);
  const last = childrenOf(node).at(-1);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const render = (indent?: string): string => {
    const label = name === undefined ? '' : `${JSON.stringify(name)}:${indent === undefined ? '' : ' '}`;
    if (indent === undefined) return label + JSON.stringify(value);
    return `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', newline + indent);
  };
  const onOneLine = (part: Node): boolean => part.loc.start.line === part.loc.end.line;

  if (last)
    return splice(text, end(last), end(last), `,${render(onOneLine(node) ? undefined : indentAt(text, start(last)))}`);
  const outer = indentAt(text, start(node));
  const compact = path.length > 0 && onOneLine(nodeAt(text, path.slice(0, -1)));
  const comments = text.slice(start(node) + 1, end(node) - 1).trimEnd();
  return splice(
    text,
    start(node) + 1 + comments.length,
    end(node) - 1,
    compact && !comments ? render() : render(outer + unit) + newline + outer,
  );
}

/** Removes an element or a member, with its comma. It undoes `appendJson`. */
export function removeJson(text: string, path: JsonPath): string {
  const parent = nodeAt(text, path.slice(0, -1));
  const index = indexOf(parent, path.at(-1));
  const children = childrenOf(parent);
  const [previous, child, next] = [children[index - 1], children[index], children[index + 1]];
  if (!child) return text;
  const [from, to] = previous
    ? [end(previous), end(child)]
    : next
      ? [start(child), start(next)]
      : [start(parent) + 1, end(parent) - 1];
  const around = text.slice(from, start(child)) + text.slice(end(child), to);
  // Comments beside it stay.
  return splice(text, from, to, around.includes('/') ? around.replace(/(\/\/.*|\/\*[\s\S]*?\*\/)|,/g, '$1') : '');
}

/** Puts a string in the place of a value. */
export function replaceJson(text: string, path: JsonPath, value: string): string {
  const node = nodeAt(text, path);
  return splice(text, start(node), end(node), JSON.stringify(value));
}
