import { count, plural } from '../../../format.js';
import type { ProblemRow } from '../../../wire.js';

const DIRECTIONS = { rising: '↗ Rising', falling: '↘ Falling', unclear: 'No clear trend' };
const [STEP, HEIGHT] = [10, 26];

/** A problem's last weeks as columns, and what `touchstone problems` says of its trend. */
export function Trend({ problem: { trend, sessions }, whole }: { problem: ProblemRow; whole?: boolean }) {
  if (!trend || sessions < 2) return null;
  const { weeks, direction, judged, earlier, later } = trend;
  const most = Math.max(1, ...weeks);
  return (
    <div class="trend">
      <svg viewBox={`0 0 ${weeks.length * STEP} ${HEIGHT}`} preserveAspectRatio="none" role="img">
        <title>{`Incidents in each of ${weeks.length} weeks, up to the latest finding: ${weeks.join(', ')}`}</title>
        {weeks.map((amount, week) => {
          const tall = amount === 0 ? 1 : Math.max(4, (amount / most) * HEIGHT);
          const shape = { x: week * STEP, y: HEIGHT - tall, width: STEP - 2, height: tall };
          return <rect key={week} class={amount === 0 ? 'none' : undefined} {...shape} />;
        })}
      </svg>
      <p class="muted">
        <span class={direction}>{DIRECTIONS[direction]}</span> · {count(sessions)} of{' '}
        {plural(judged, whole ? 'judged session' : 'session')}
        {whole && `: ${count(earlier)} in the earlier half, ${count(later)} in the later`}
      </p>
    </div>
  );
}
