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

/** What is wrong with the imports of a source file, whose path is given from the root. */
export function importFaults(path: string, code: string, rules: ImportRules): string[] {
  const [parent, owner = ''] = path.split('/');
  const { values = [], types = [] } = rules.get(owner) ?? {};
  const faultOf = ({ from, typeOnly }: Import): string | undefined => {
    if (from.startsWith('.')) {
      return posix.join(path, '..', from).startsWith(`${parent}/${owner}/`) ? undefined : 'reaches out of its package';
    }
    if (owner === 'views' && isBuiltin(from)) return 'is a Node module';
    const target = /^@touchstone\/([^/]+)/.exec(from)?.[1];
    if (!target || target === owner || values.includes(target)) return undefined;
    if (types.includes(target)) return typeOnly ? undefined : 'is allowed only with `import type`';
    return 'is not in the table';
  };
  const { program } = parse(code, {
    sourceType: 'module',
    createImportExpressions: true,
    attachComment: false,
    plugins: path.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'],
  });
  return [...importsUnder(program)].flatMap((found) => {
    const fault = faultOf(found);
    return fault ? [`${path}: ${found.from} ${fault}`] : [];
  });
}
