import { type ZodType, z } from 'zod';
import type { ModelRequest } from '../model.js';

export type JsonSchema = Record<string, unknown>;

const NAMED_CHILDREN = ['properties', '$defs'];
const LISTED_CHILDREN = ['anyOf', 'oneOf', 'allOf', 'prefixItems'];
const SINGLE_CHILDREN = ['items', 'additionalProperties'];

/** Copies a schema, passing each node through `change`, innermost first. The order of fields is kept. */
export function mapSchema(schema: JsonSchema, change: (node: JsonSchema) => JsonSchema): JsonSchema {
  const visit = (child: JsonSchema): JsonSchema => mapSchema(child, change);
  const node = { ...schema };
  for (const [keyword, value] of Object.entries(schema)) {
    if (typeof value !== 'object' || value === null) continue;
    if (NAMED_CHILDREN.includes(keyword)) {
      node[keyword] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, visit(child)]));
    } else if (LISTED_CHILDREN.includes(keyword)) {
      node[keyword] = (value as JsonSchema[]).map(visit);
    } else if (SINGLE_CHILDREN.includes(keyword)) {
      node[keyword] = visit(value as JsonSchema);
    }
  }
  return change(node);
}

/** What the model is asked to write: every field, in order, and no other, however lenient the reader is. */
export function toJsonSchema(schema: ZodType): JsonSchema {
  const plain = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return mapSchema(plain, ({ $schema, default: fallback, oneOf, ...node }) => {
    if (oneOf) node.anyOf = oneOf;
    // zod bounds every integer by the safe range, which tells a model nothing.
    if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
    if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    if (!node.properties) return node;
    return { ...node, required: Object.keys(node.properties), additionalProperties: false };
  });
}

/** Whether a provider's strict mode can express the schema: an object with no free keys and no untyped value. */
export function isClosed(schema: JsonSchema): boolean {
  let closed = schema.type === 'object';
  mapSchema(schema, (node) => {
    const typed = ['type', 'anyOf', 'enum', 'const', '$ref'].some((keyword) => keyword in node);
    if (!typed || (node.type === 'object' && node.additionalProperties !== false)) closed = false;
    return node;
  });
  return closed;
}

/** The system message with the schema spelt out, for a backend that cannot enforce one. */
export function systemWithSchema({ system, schema }: ModelRequest): string {
  const instruction = `Reply with one JSON value and nothing else. It must match the JSON schema "${schema.name}":`;
  return `${system}\n\n${instruction}\n${JSON.stringify(schema.json)}`;
}
