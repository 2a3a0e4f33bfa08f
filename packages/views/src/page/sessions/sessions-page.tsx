import { Sheet } from '../components/sheet.js';
import './sessions.css';
import './problems/problems.css';
import './triage/triage.css';
import type { SessionsView } from '../../wire.js';
import { Control } from '../components/filters.js';
import { pageRange } from '../components/pager.js';
import { linkTo, usePlace } from '../shell/place.js';
import { FindingBody } from './finding-sheet.js';
import { INCIDENTS_A_PAGE, ProblemBody } from './problems/problem-sheet.js';
import { TABS } from './tabs.js';
import { OutcomeNote } from './triage/marks.js';
import { useTriageKeys } from './triage/use-triage-keys.js';
import { ViewContext } from './view-context.js';

export function SessionsPage({ view }: { view: SessionsView }) {
  const { tab, project = '', finding, problem, incidents } = usePlace();
  useTriageKeys(finding);
  const projects = new Map([...view.by_project, ...(view.projects ?? [])].map(({ id, name }) => [id, name]));
  // The reader also knows projects of which the store holds nothing.
  if (project && !projects.has(project)) projects.set(project, 'A project not judged yet');
  const open = TABS.find(({ id }) => id === tab) ?? TABS[0];
  return (
    <ViewContext.Provider value={view}>
      <div class="tab-bar">
        <nav aria-label="Sections">
          {TABS.map(({ id, label }) => (
            <a key={id} href={linkTo({ tab: id, project })} aria-current={id === open.id ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        {!open.hidesChooser && (
          <Control
            filter={{ name: 'project', label: 'Project', any: 'All projects', options: [...projects] }}
            value={project}
          />
        )}
      </div>
      <open.Body view={view} />
      {problem && (
        <Sheet
          kind="problem"
          Body={ProblemBody}
          key={problem}
          id={problem}
          revision={view.revision}
          parameters={{ project, ...pageRange(incidents, INCIDENTS_A_PAGE) }}
          owns={['incidents', 'fix_in']}
        />
      )}
      {finding && <Sheet kind="finding" Body={FindingBody} id={finding} revision={view.revision} />}
      {!problem && !finding && <OutcomeNote />}
    </ViewContext.Provider>
  );
}
