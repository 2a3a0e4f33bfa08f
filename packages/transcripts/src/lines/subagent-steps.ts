import type { SessionEvent } from '../events.js';

/** Gives a filter that keeps of a subagent's events what it ran and edited, and how that went. */
export function subagentSteps(): (events: readonly SessionEvent[]) => SessionEvent[] {
  const open = new Set<string>();
  const isStep = (event: SessionEvent): boolean => {
    if (event.kind === 'result') return open.delete(event.callId);
    const acts = event.kind === 'call' && !event.inherited && (event.action === 'command' || event.action === 'edit');
    if (acts) open.add(event.callId);
    return acts;
  };
  return (events) => events.filter(isStep).map((event) => ({ ...event, bySubagent: true }));
}
