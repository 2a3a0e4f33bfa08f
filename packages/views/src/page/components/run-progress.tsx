import { count, duration, percent, UNKNOWN } from '../../format.js';
import type { EvalView, JudgeView } from '../../wire.js';
import { Badge, Bar, type Figure, Figures, Panel } from './basics.js';

type Run = JudgeView | EvalView;

function State({ view: { finished, done, total } }: { view: Run }) {
  if (!finished)
    return total + done > 0 ? <Badge tone="active">In progress</Badge> : <Badge tone="plain">Waiting</Badge>;
  return done < total ? <Badge tone="warn">Stopped early</Badge> : <Badge tone="good">Finished</Badge>;
}

function etaOf({ finished, eta_s, done, total }: Run): Figure {
  const left = Math.max(0, total - done);
  const note = left > 0 ? `${count(left)} ${finished ? 'not done' : 'to go'}` : 'nothing to do';
  return { label: 'ETA', value: finished || eta_s === null ? UNKNOWN : duration(eta_s), note };
}

/** How far a run has come, with the view's own figures between the count and the ETA. */
export function RunProgress({ view, figures }: { view: Run; figures: readonly Figure[] }) {
  const { done, total } = view;
  const progress = { label: 'Done', value: count(done), note: `of ${count(total)} · ${percent(done, total)}` };
  return (
    <Panel title="Progress" aside={<State view={view} />}>
      <div class="panel-body spread">
        <Figures figures={[progress, ...figures, etaOf(view)]} />
        <div role="progressbar" aria-label="Done" aria-valuenow={done} aria-valuemax={Math.max(done, total)}>
          <Bar value={done} of={total} />
        </div>
      </div>
    </Panel>
  );
}
