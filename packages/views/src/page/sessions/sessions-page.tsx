import { Sheet } from '../components/sheet.js';
import './sessions.css';
import type { SessionsView } from '../../wire.js';
import { linkTo, usePlace } from '../shell/place.js';
import { FindingBody } from './finding-sheet.js';
import { ProblemBody } from './problem-sheet.js';
import { TABS } from './tabs.js';

export function SessionsPage({ view }: { view: SessionsView }) {
  const { tab, project = '', finding, problem } = usePlace();
  const open = TABS.find(({ id }) => id === tab) ?? TABS[0];
  return (
    <>
      <div class="tab-bar">
        <nav aria-label="Sections">
          {TABS.map(({ id, label }) => (
            <a key={id} href={linkTo({ tab: id, project })} aria-current={id === open.id ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </div>
      <open.Body view={view} />
      {problem && <Sheet kind="problem" Body={ProblemBody} key={problem} id={problem} revision={view.revision} />}
      {finding && <Sheet kind="finding" Body={FindingBody} key={finding} id={finding} revision={view.revision} />}
    </>
  );
}
