/** Makes a function that gives the fields which differ from those of its previous call. */
export function changedFields(): <Fields extends object>(fields: Fields) => Partial<Fields> {
  const sent = new Map<string, string>();
  return <Fields extends object>(fields: Fields) => {
    const changed: Partial<Fields> = {};
    for (const name of Object.keys(fields) as (keyof Fields & string)[]) {
      const json = JSON.stringify(fields[name]);
      if (sent.get(name) !== json) changed[name] = fields[name];
      sent.set(name, json);
    }
    return changed;
  };
}
