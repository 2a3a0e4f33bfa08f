import { plural, words } from '../../format.js';
import type { FindingDetail } from '../../wire.js';

type Line = FindingDetail['context'][number];

const NAMES = new Map([
  ['person', 'You'],
  ['call', 'Agent'],
  ['result', 'Result'],
]);

/** The quotes alone, for a finding that was stored without its surroundings. */
const bareQuotes = ({ evidence }: FindingDetail): Line[] =>
  evidence.map(({ text, turn, speaker }, position) => ({
    turn,
    position,
    speaker,
    kind: speaker,
    parts: [{ text, quoted: true }],
  }));

/** The events around a finding, with its quotes marked. */
export function Turns({ finding }: { finding: FindingDetail }) {
  const lines = finding.context.length > 0 ? finding.context : bareQuotes(finding);
  return (
    <ol class="turns">
      {lines.map(({ position, turn, kind, label, parts }, index) => {
        const previous = lines[index - 1];
        const skipped = previous ? position - previous.position - 1 : 0;
        return (
          <li key={position} data-kind={kind}>
            {skipped > 0 && <p class="skipped muted">{plural(skipped, 'event')} left out</p>}
            <div class="event">
              <p class="speaker">
                <b>{NAMES.get(kind) ?? words(kind)}</b>
                <span class="muted">{label}</span>
                {turn > 0 && turn !== previous?.turn && <span class="muted turn">Turn {turn}</span>}
              </p>
              <p class="words">
                {parts.map(({ text, quoted }, part) => (quoted ? <mark key={part}>{text}</mark> : text))}
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
