import { describeExtent } from '../../../follow-up.js';
import { moment, plural, words } from '../../../format.js';
import type { ProblemDetail } from '../../../wire.js';
import { Badge } from '../../components/basics.js';
import { Pager } from '../../components/pager.js';
import { usePlace } from '../../shell/place.js';
import { FindingLink } from '../finding-list.js';
import { ProblemCorrections } from '../triage/corrections.js';
import { KeyHelp, MarkButtons, OutcomeNote } from '../triage/marks.js';
import { FixCard } from './fix-card.js';
import { FollowUps, fixesOf } from './follow-up.js';
import { Trend } from './trend.js';

export const INCIDENTS_A_PAGE = 50;

export function ProblemBody(problem: ProblemDetail) {
  const {
    id,
    dimension,
    severity,
    projects,
    teammates = [],
    recovery_turns,
    findings,
    incidents,
    expectation,
  } = problem;
  const place = usePlace();
  return (
    <div class="problem">
      <p class="about">
        <span class="tag">{words(dimension)}</span>
        {severity === 'high' && <Badge tone="flag">High severity</Badge>}
        <b>{incidents > 0 ? describeExtent(problem) : 'Every finding is dismissed'}</b>
        <span class="muted">
          {projects.join(', ')}
          {teammates.length > 0 && ` · with findings from ${teammates.join(', ')}`}
          {recovery_turns > 0 && ` · ${plural(recovery_turns, 'turn')} spent recovering`}
        </span>
      </p>
      <div class="stack">{incidents > 0 && <FixCard key={id} problem={problem} />}</div>
      <div class="stack asides">
        <FollowUps fixes={fixesOf(problem)} />
        {problem.trend && problem.sessions > 1 && (
          <section class="card" aria-label="Trend">
            <h3>Trend over 12 weeks</h3>
            <Trend problem={problem} whole />
          </section>
        )}
        {expectation && (
          <section class="card" aria-label="Expected">
            <h3>Expected</h3>
            <blockquote>{expectation.text}</blockquote>
            <p class="muted">From {expectation.source}</p>
          </section>
        )}
        <ProblemCorrections key={id} problem={problem} />
      </div>
      <section class="incidents" aria-label="Its findings">
        <header>
          <h3>Its findings</h3>
          <KeyHelp />
        </header>
        <ol class="turns">
          {findings.map((finding) => (
            <li key={finding.id} class="event incident">
              <div>
                <FindingLink finding={finding} />
                <span class="muted">
                  {finding.project.name} · {moment(finding.at)}
                </span>
              </div>
              <MarkButtons finding={finding} />
            </li>
          ))}
        </ol>
        <Pager
          name="incidents"
          value={place.incidents}
          label="Pages of findings"
          size={INCIDENTS_A_PAGE}
          total={incidents}
        />
      </section>
      {!place.finding && <OutcomeNote />}
    </div>
  );
}
