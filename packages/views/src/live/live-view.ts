/** One server-sent event. */
export interface Message {
  readonly event: string;
  readonly data: object;
}

/** Answers the parameters of a GET with JSON, or with undefined if there is no such thing. */
export type Route = (query: Readonly<Record<string, string>>) => object | undefined | Promise<object | undefined>;

/** Makes the change that the JSON of a POST asks for, and answers with JSON. */
export type Action = (body: unknown) => Promise<object>;

/** All that a transport knows of a view. It makes one call at a time, but for `slowRoutes`. */
export interface LiveView {
  /** What it shows is for the holder of the token alone. */
  readonly isPrivate: boolean;
  /** Catches up with the source, and gives what a connected client has yet to hear. */
  refresh(): Promise<Message[]>;
  /** What a new client hears first, as of the last `refresh`. */
  opening(): Message[];
  /** Further routes, by name. */
  readonly routes: Readonly<Record<string, Route>>;
  /** The names of routes that may run beside any other call, so that they hold none up. */
  readonly slowRoutes?: readonly string[];
  /** Views that are served with this one, each under its name as a path. */
  readonly linked?: Readonly<Record<string, LiveView>>;
  /** Writes, by name. Only a private view's are served, and only by a transport that was asked to. */
  readonly actions?: Readonly<Record<string, Action>>;
}

export interface LineSink {
  /** Forget every earlier line. */
  restart(): void;
  accept(line: string): void;
}

/** Lines of JSON that grow over time, such as an event file. */
export interface LineSource {
  /** Hands over the complete lines that are new since the last call. It may give a remark to show beside them. */
  read(sink: LineSink): Promise<string | undefined>;
}

/** A parameter of a route makes no sense. */
export class QueryError extends Error {
  override readonly name = 'QueryError';
  readonly fault = 'input';
}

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

/**
 * Shows `first` until `decide` gives the view that suits the source, whose `view` event then takes its place. Both
 * must be equally private. `routes` names those of either.
 */
export function provisionalView(
  first: LiveView,
  decide: () => Promise<LiveView | undefined>,
  routes: readonly string[] = Object.keys(first.routes),
): LiveView {
  let decided: LiveView | undefined;
  return {
    isPrivate: first.isPrivate,
    slowRoutes: first.slowRoutes,
    async refresh() {
      if (decided) return decided.refresh();
      decided = await decide();
      if (!decided || decided === first) return first.refresh();
      await decided.refresh();
      return decided.opening();
    },
    opening: () => (decided ?? first).opening(),
    routes: Object.fromEntries(routes.map((name) => [name, (query) => (decided ?? first).routes[name]?.(query)])),
  };
}
