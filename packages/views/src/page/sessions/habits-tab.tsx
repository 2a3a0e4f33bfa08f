import type { SessionsView } from '../../wire.js';
import { Breakdowns, useCounts } from './breakdowns.js';
import { FindingList } from './finding-list.js';
import { PassStatus } from './pass-status.js';
import { ProblemList } from './problems/problem-list.js';

export function HabitsTab({ view }: { view: SessionsView }) {
  const counts = useCounts(view);
  return (
    <>
      {view.pass && <PassStatus pass={view.pass} />}
      {view.total > 0 && <ProblemList revision={view.revision} />}
      {counts && counts.total > 0 && <Breakdowns view={view} counts={counts} />}
      <FindingList view={view} counts={counts} />
    </>
  );
}
