import type { ComponentChildren } from 'preact';
import type { EvalView, JudgeView } from '../../wire.js';
import { Sheet } from '../components/sheet.js';
import { linkTo, usePlace } from '../shell/place.js';
import { AnswerBody } from './answer-sheet.js';
import './runs.css';

const TABS = [
  { view: 'eval', tab: '', label: 'Answers' },
  { view: 'judge', tab: '', label: 'Verdicts' },
  { view: 'judge', tab: 'scorecard', label: 'Scorecard' },
] as const;

/** What the eval and judge views share: the links between them, which keep the filters, and the open answer. */
export function RunFrame({ view, children }: { view: JudgeView | EvalView; children: ComponentChildren }) {
  const { tab = '', answer, model = '', variant = '', category = '' } = usePlace();
  return (
    <>
      {view.other_view && (
        <div class="tab-bar">
          <nav aria-label="Sections">
            {TABS.map((to) => (
              <a
                key={to.label}
                href={
                  (to.view === view.view ? '' : view.other_view) + linkTo({ tab: to.tab, model, variant, category })
                }
                aria-current={to.view === view.view && to.tab === tab ? 'page' : undefined}
              >
                {to.label}
              </a>
            ))}
          </nav>
        </div>
      )}
      <div class="stack run-view">{children}</div>
      {answer && <Sheet kind="answer" Body={AnswerBody} key={answer} id={answer} revision={view} />}
    </>
  );
}
