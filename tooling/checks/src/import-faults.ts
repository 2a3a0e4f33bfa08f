import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse } from '@babel/parser';
import { lexer, type Tokens } from 'marked';

/** For each package, those that it may import, and those of which it may import only types. */
export type ImportRules = ReadonlyMap<string, { readonly values: string[]; readonly types: string[] }>;

/** Reads the rules from the table that has a column "May import". */
export function readImportRules(markdown: string): ImportRules {
  const table = lexer(markdown).find(
    (token): token is Tokens.Table => token.type === 'table' && token.raw.includes('May import'),
  );
  const rows = table?.rows.map((cells) => cells.map(({ text }) => text)) ?? [];
  const names = (cell = ''): string[] => cell.match(/(?<=`)[\w-]+(?=`)/g) ?? [];
  const all = rows.flatMap(([name]) => names(name));
  return new Map(
    rows.map(([name, , values, types]) => [
      names(name).join(),
      { values: values === 'Any' ? all : names(values), types: names(types) },
    ]),
  );
}

interface Import {
  readonly from: string;
  readonly typeOnly: boolean;
}

/** `import { type A }` still loads its module under `verbatimModuleSyntax`, so it does not count as type-only. */
function* importsUnder(node: unknown): Generator<Import> {
  if (typeof node !== 'object' || node === null) return;
  const { type, source, argument, importKind, exportKind } = node as Record<string, unknown>;
  const from = ((type === 'TSImportType' ? argument : source) as { value?: unknown } | null | undefined)?.value;
  if (typeof from === 'string')
    yield { from, typeOnly: type === 'TSImportType' || (importKind ?? exportKind) === 'type' };
  for (const [key, child] of Object.entries(node)) if (key !== 'loc') yield* importsUnder(child);
}

function importsOf(path: string, code: string): Import[] {
  const { program } = parse(code, {
    sourceType: 'module',
    createImportExpressions: true,
    attachComment: false,
    plugins: path.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'],
  });
  return [...importsUnder(program)];
}

const packageNamed = (from: string): string | undefined => /^@touchstone\/([^/]+)/.exec(from)?.[1];

/** What is wrong with the imports of a source file, whose path is given from the root. */
export function importFaults(path: string, code: string, rules: ImportRules): string[] {
  const [parent, owner = ''] = path.split('/');
  const { values = [], types = [] } = rules.get(owner) ?? {};
  const faultOf = ({ from, typeOnly }: Import): string | undefined => {
    if (from.startsWith('.')) {
      return posix.join(path, '..', from).startsWith(`${parent}/${owner}/`) ? undefined : 'reaches out of its package';
    }
    if (owner === 'views' && isBuiltin(from)) return 'is a Node module';
    const target = packageNamed(from);
    if (!target || target === owner || values.includes(target)) return undefined;
    if (types.includes(target)) return typeOnly ? undefined : 'is allowed only with `import type`';
    return 'is not in the table';
  };
  return importsOf(path, code).flatMap((found) => {
    const fault = faultOf(found);
    return fault ? [`${path}: ${found.from} ${fault}`] : [];
  });
}

/** The circles of imports, of types too, between these files and between their packages. Each is given as its path. */
export function importCircles(sources: Readonly<Record<string, string>>): string[] {
  const edges = new Map<string, Set<string>>();
  const link = (from: string, to: string): unknown => edges.set(from, (edges.get(from) ?? new Set<string>()).add(to));
  const stem = (path: string): string => path.replace(/\.[jt]sx?$/, '');
  for (const [path, code] of Object.entries(sources)) {
    for (const { from } of importsOf(path, code)) {
      const target = packageNamed(from);
      if (target) link(path.split('/')[1] ?? '', target);
      else if (from.startsWith('.')) link(stem(path), stem(posix.join(path, '..', from)));
    }
  }
  const seen = new Set<string>();
  const visit = (node: string, trail: readonly string[]): string[] => {
    if (trail.includes(node)) return [[...trail.slice(trail.indexOf(node)), node].join(' → ')];
    if (seen.has(node)) return [];
    seen.add(node);
    return [...(edges.get(node) ?? [])].flatMap((next) => visit(next, [...trail, node]));
  };
  return [...edges.keys()].flatMap((node) => visit(node, []));
}
