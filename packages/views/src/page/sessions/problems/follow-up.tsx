import { describeRate, type SessionRate, TAKEN_OUT, VERDICTS } from '../../../follow-up.js';
import { moment } from '../../../format.js';
import type { ProblemRow, ProjectFix } from '../../../wire.js';
import { Badge } from '../../components/basics.js';

export const fixesOf = ({ fixes, applied }: ProblemRow): readonly ProjectFix[] => fixes ?? (applied ? [applied] : []);

export function FollowUpBadge({ fix: { project, follow_up, taken_out } }: { fix: ProjectFix }) {
  const { tone, label } = taken_out ? TAKEN_OUT : VERDICTS[follow_up.verdict];
  return (
    <Badge tone={tone}>
      {label} in {project}
    </Badge>
  );
}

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

/** What has happened in each project that has the fix. */
export function FollowUps({ fixes }: { fixes: readonly ProjectFix[] }) {
  if (fixes.length === 0) return null;
  return (
    <section class="card follow-up" aria-label="Follow-up">
      <h3>Follow-up</h3>
      {fixes.map((fix) => (
        <div key={fix.project + fix.at}>
          <FollowUpBadge fix={fix} />
          {fix.taken_out ? (
            <p>{TAKEN_OUT.note}</p>
          ) : (
            <>
              <Rate name="Before" rate={fix.follow_up.before} />
              <Rate name="After" rate={fix.follow_up.after} />
            </>
          )}
          <p class="muted">Applied on {moment(fix.at)}.</p>
        </div>
      ))}
      {fixes.some(({ taken_out }) => !taken_out) && (
        <p class="muted">Judged sessions with the problem, and the 95% interval.</p>
      )}
    </section>
  );
}
