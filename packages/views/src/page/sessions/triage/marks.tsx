import { words } from '../../../format.js';
import type { FindingRow } from '../../../wire.js';
import { Badge } from '../../components/basics.js';
import { useView } from '../view-context.js';
import { markFinding, tell, undoMark, useOutcome } from './triage.js';

const MARKS = [
  { mark: 'confirmed', label: 'Confirm', key: 'c' },
  { mark: 'dismissed', label: 'Dismiss', key: 'd' },
] as const;

/** A finding's mark, and the teammate that it came from. */
export function FindingBadges({ finding: { mark, mark_is_theirs, person } }: { finding: FindingRow }) {
  return (
    <>
      {mark && (
        <Badge tone={mark === 'confirmed' ? 'good' : 'plain'}>
          {words(mark)}
          {mark_is_theirs && ` by ${person}`}
        </Badge>
      )}{' '}
      {person && <Badge tone="plain">From {person}</Badge>}
    </>
  );
}

/** Pressing the user's own mark again takes it off. */
export function MarkButtons({ finding }: { finding: FindingRow }) {
  if (!useView().writable) return null;
  const own = finding.mark_is_theirs ? null : finding.mark;
  return (
    <span class="marks" data-finding={finding.id}>
      {MARKS.map(({ mark, label, key }) => (
        <button
          key={mark}
          type="button"
          aria-pressed={own === mark}
          aria-keyshortcuts={key}
          onClick={() => markFinding(finding, own === mark ? null : mark)}
        >
          {label}
        </button>
      ))}
    </span>
  );
}

export function KeyHelp() {
  return (
    <span class="keys muted">
      <kbd>j</kbd> <kbd>k</kbd> next, previous
      {useView().writable && (
        <>
          <kbd>c</kbd> confirm <kbd>d</kbd> dismiss <kbd>u</kbd> undo
        </>
      )}
    </span>
  );
}

/** What came of the latest write. A sheet makes the rest of the page inert, so it belongs in the topmost. */
export function OutcomeNote() {
  const outcome = useOutcome();
  return (
    <div class="outcome" role="status" aria-label="Outcome">
      {outcome && (
        <p class={outcome.failed ? 'failed' : undefined}>
          <span class={outcome.failed ? undefined : 'clipped'}>{outcome.text}</span>
          {outcome.canUndo && (
            <button type="button" class="quiet" aria-keyshortcuts="u" onClick={undoMark}>
              Undo
            </button>
          )}
          <button type="button" class="quiet" aria-label="Hide this note" onClick={() => tell(null)}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
