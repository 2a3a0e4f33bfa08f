import { useLayoutEffect, useState } from 'preact/hooks';
import type { FindingRow, Writes } from '../../../wire.js';
import { request, routeUrl } from '../../shell/use-fetched.js';

/** What came of the latest write. */
export interface Outcome {
  readonly text: string;
  readonly failed?: boolean;
  readonly canUndo?: boolean;
}

const CHANGED = 'triage';
const SHOWN_MS = 10_000;

let outcome: Outcome | null = null;
let timer: number | undefined;
/** Writes take turns, so that quick keys take effect in their order. */
let queue: Promise<unknown> = Promise.resolve();
/** The marks that findings had before this page changed them, the latest last. */
const earlier: Pick<FindingRow, 'id' | 'title' | 'mark'>[] = [];

export function tell(next: Outcome | null): void {
  outcome = next;
  clearTimeout(timer);
  if (next && !next.failed) timer = setTimeout(tell, SHOWN_MS, null);
  dispatchEvent(new Event(CHANGED));
}

export function useOutcome(): Outcome | null {
  const [shown, setShown] = useState(outcome);
  useLayoutEffect(() => {
    const update = (): void => setShown(outcome);
    addEventListener(CHANGED, update);
    return () => removeEventListener(CHANGED, update);
  }, []);
  return shown;
}

/** Makes a write and tells what came of it. Undefined if it failed. */
export function write<Name extends keyof Writes>(
  name: Name,
  body: Writes[Name],
  done: Outcome,
): Promise<{ id?: string } | undefined> {
  const answer = queue.then(async () => {
    const reply = await request<{ id?: string }>(routeUrl(name), body);
    tell(reply.ok ? done : { text: reply.error, failed: true });
    return reply.ok ? reply.value : undefined;
  });
  queue = answer;
  return answer;
}

const MARKED = { confirmed: 'Confirmed', dismissed: 'Dismissed' };

export async function markFinding(finding: FindingRow, mark: FindingRow['mark']): Promise<void> {
  const { id, title } = finding;
  const before = { id, title, mark: finding.mark_is_theirs ? null : finding.mark };
  earlier.push(before);
  const text = `${mark ? MARKED[mark] : 'Took your mark off'}: ${title}`;
  const isDone = await write('mark', { ids: [id], mark }, { text, canUndo: true });
  if (!isDone && earlier.includes(before)) earlier.splice(earlier.indexOf(before), 1);
}

/** Takes back the latest mark. False if this page has made none. */
export function undoMark(): boolean {
  const before = earlier.pop();
  if (!before) return false;
  const done = { text: `Undone: ${before.title}`, canUndo: earlier.length > 0 };
  void write('mark', { ids: [before.id], mark: before.mark }, done).then((isDone) => isDone || earlier.push(before));
  return true;
}
