import type { SessionsView } from '../../wire.js';
import { Breakdowns } from './breakdowns.js';
import { FindingList } from './finding-list.js';
import { PassPanels } from './pass-panels.js';
import { ProblemList } from './problem-list.js';

export function HabitsTab({ view }: { view: SessionsView }) {
  return (
    <>
      {view.pass && <PassPanels pass={view.pass} today={view.today} />}
      {view.total > 0 && <ProblemList revision={view.revision} />}
      {view.total > 0 && <Breakdowns view={view} />}
      <FindingList view={view} />
    </>
  );
}
