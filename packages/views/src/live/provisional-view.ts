import type { LiveView } from './live-view.js';

/**
 * Shows `first` until `decide` gives the view that suits the source, whose `view` event then takes its place. Both
 * must be equally private, and have the same routes.
 */
export function provisionalView(first: LiveView, decide: () => Promise<LiveView | undefined>): LiveView {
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
    routes: Object.fromEntries(
      Object.keys(first.routes).map((name) => [name, (query) => (decided ?? first).routes[name]?.(query)]),
    ),
  };
}
