export interface OptionalParameter {
  /** Matches a complaint about it. */
  readonly named: RegExp;
  /** What to try, best first. After the last, the parameter is left out. */
  readonly choices: readonly Record<string, unknown>[];
}

export interface Selection {
  /** The fields to send. */
  readonly fields: Record<string, unknown>;
  /** Moves on from each choice that the complaint names, for all later requests. Returns their names, if any. */
  degrade(complaint: string): string | undefined;
}

/** Remembers which request parameters one server has rejected. */
export class OptionalParameters {
  readonly #rejected = new Map<string, number>();

  select(parameters: Record<string, OptionalParameter>): Selection {
    const chosen = Object.entries(parameters).flatMap(([name, { named, choices }]) => {
      const index = this.#rejected.get(name) ?? 0;
      const fields = choices[index];
      return fields ? [{ name, named, index, fields }] : [];
    });
    return {
      fields: Object.assign({}, ...chosen.map(({ fields }) => fields)),
      degrade: (complaint) => {
        const blamed = chosen.filter(({ named }) => named.test(complaint));
        // Counted from what this request sent, so that concurrent rejections of one choice do not skip the next.
        for (const { name, index } of blamed)
          this.#rejected.set(name, Math.max(index + 1, this.#rejected.get(name) ?? 0));
        return blamed.map(({ name }) => name).join(' or ') || undefined;
      },
    };
  }
}

/** A parameter that is sent only if it has a value. */
export function ifSet(named: RegExp, field: string, value: unknown): OptionalParameter {
  return { named, choices: value === undefined || value === null ? [] : [{ [field]: value }] };
}
