import { describeExtent, describeRate, type SessionRate, VERDICTS } from '../../follow-up.js';
import { count, moment, plural, words } from '../../format.js';
import type { ProblemDetail } from '../../wire.js';
import { Badge, CopyButton } from '../components/basics.js';
import { linkTo, usePlace } from '../shell/place.js';

/** A rate as a dot on its interval, on a scale from 0 to 100%. */
function Rate({ name, rate }: { name: string; rate: SessionRate }) {
  const [low, high] = rate.interval ?? [0, 0];
  return (
    <div class="rate">
      <b>{name}</b> <span class="muted">{describeRate(rate)}</span>
      <svg width="100%" height="12" aria-hidden="true">
        <rect class="track" y="3" width="100%" height="6" rx="3" />
        <rect class="range" x={`${low * 100}%`} y="3" width={`${(high - low) * 100}%`} height="6" rx="3" />
        {rate.rate !== null && <circle cx={`${rate.rate * 100}%`} cy="6" r="4.5" />}
      </svg>
    </div>
  );
}

function FollowUp({ applied: { at, project, follow_up } }: { applied: NonNullable<ProblemDetail['applied']> }) {
  const { tone, label } = VERDICTS[follow_up.verdict];
  return (
    <section class="card follow-up" aria-label="Follow-up">
      <h3>Follow-up</h3>
      <Badge tone={tone}>{label}</Badge>
      <Rate name="Before" rate={follow_up.before} />
      <Rate name="After" rate={follow_up.after} />
      <p class="muted">
        Judged sessions with the problem, and the 95% interval. Applied in {project} on {moment(at)}.
      </p>
    </section>
  );
}

export function ProblemBody(problem: ProblemDetail) {
  const { id, dimension, projects, recovery_turns, findings, incidents, fix, applied } = problem;
  const place = usePlace();
  const command = `touchstone fix ${id}`;
  const fixTitle = applied ? 'Applied fix' : 'Suggested fix';
  return (
    <div class="finding">
      <p class="about">
        <span class="tag">{words(dimension)}</span>
        <b>{describeExtent(problem)}</b>
        <span class="muted">
          {projects.join(', ')}
          {recovery_turns > 0 && ` · ${plural(recovery_turns, 'turn')} spent recovering`}
        </span>
      </p>
      <div class="remedy">
        <section class="card fix" aria-label={fixTitle}>
          <h3>{fixTitle}</h3>
          <p>{fix}</p>
          <div class="command">
            <code>{command}</code>
            <CopyButton label="Copy" text={command} />
          </div>
        </section>
        {applied && <FollowUp applied={applied} />}
      </div>
      <section class="evidence" aria-label="Its findings">
        <h3>
          {findings.length < incidents
            ? `The newest ${findings.length} of its ${count(incidents)} findings`
            : 'Its findings'}
        </h3>
        <ol class="turns">
          {findings.map((finding) => (
            <li key={finding.id} class="event incident">
              <a class="finding-link" href={linkTo({ ...place, finding: finding.id })}>
                {finding.title || finding.id}
              </a>
              <q class="excerpt">{finding.quote}</q>
              <span class="muted">
                {finding.project.name} · {moment(finding.at)}
              </span>
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}
