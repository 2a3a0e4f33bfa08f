/** A copy of a reader's state with a change, or the same state if it changes nothing. Undefined removes a field. */
export function changedState<State extends object>(state: State, change: State): State {
  let differs = false;
  for (const name in change) differs ||= state[name] !== change[name];
  if (!differs) return state;
  const changed: Partial<State> = {};
  for (const name in state) {
    const value = name in change ? change[name] : state[name];
    if (value !== undefined) changed[name] = value;
  }
  for (const name in change) if (change[name] !== undefined) changed[name] = change[name];
  return changed as State;
}
