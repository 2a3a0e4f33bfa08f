import type { ComponentChildren } from 'preact';

export interface Field<Item> {
  readonly title: string;
  /** `number` aligns right; `prose` takes the spare width, and a line of its own on a narrow page. */
  readonly kind?: 'number' | 'prose';
  readonly cell: (item: Item) => ComponentChildren;
}

interface TableProps<Item> {
  fields: readonly Field<Item>[];
  items: readonly Item[];
  keyOf: (item: Item) => string;
}

export function Table<Item>({ fields, items, keyOf }: TableProps<Item>) {
  return (
    <table>
      <thead>
        <tr>
          {fields.map(({ title, kind }) => (
            <th key={title} scope="col" class={kind}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={keyOf(item)}>
            {fields.map(({ title, kind, cell }) => (
              <td key={title} class={kind} data-title={title}>
                {cell(item)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
