import { Sheet } from '../components/sheet.js';
import './sessions.css';
import type { SessionsView } from '../../wire.js';
import { usePlace } from '../shell/place.js';
import { Breakdowns } from './breakdowns.js';
import { FindingList } from './finding-list.js';
import { FindingBody } from './finding-sheet.js';
import { PassPanels } from './pass-panels.js';
import { ProblemList } from './problem-list.js';
import { ProblemBody } from './problem-sheet.js';

export function SessionsPage({ view }: { view: SessionsView }) {
  const { finding, problem } = usePlace();
  return (
    <>
      {view.pass && <PassPanels pass={view.pass} today={view.today} />}
      {view.total > 0 && <ProblemList revision={view.revision} />}
      {view.total > 0 && <Breakdowns view={view} />}
      <FindingList view={view} />
      {problem && <Sheet kind="problem" Body={ProblemBody} key={problem} id={problem} revision={view.revision} />}
      {finding && <Sheet kind="finding" Body={FindingBody} key={finding} id={finding} revision={view.revision} />}
    </>
  );
}
