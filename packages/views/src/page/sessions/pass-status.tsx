import { useEffect, useState } from 'preact/hooks';
import { compact, count, dollars, duration, moment, percent, plural } from '../../format.js';
import type { PassSummary } from '../../wire.js';
import { Badge, Bar, type Tone } from '../components/basics.js';
import { Prose } from '../components/prose.js';
import { Run } from './view-context.js';

const OUTCOMES = new Map<string | null, readonly [Tone, string]>([
  ['done', ['good', 'Finished']],
  ['budget', ['warn', 'Stopped at the budget']],
  ['failure', ['bad', 'Failed']],
]);

/** The time left, or the time so far while there is no pace to go by or the estimate has run out. */
function Clock({ pass: { ends_at = 0, started_at } }: { pass: PassSummary }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = (ends_at - Date.now()) / 1000;
  return <>{left > 0 ? `about ${duration(left)} left` : `${duration((Date.now() - started_at) / 1000)} so far`}</>;
}

/** The running or latest pass in a line, and why it stopped and what it left. */
export function PassStatus({ pass }: { pass: PassSummary }) {
  const { running, sessions, fraction, spend, reason } = pass;
  const [tone, state] = running
    ? ['active' as const, 'Running']
    : (OUTCOMES.get(pass.outcome) ?? ['warn', 'Interrupted']);
  const title = running ? 'Running pass' : 'Latest pass';
  const unread = sessions && !running && pass.outcome !== 'done' ? sessions.planned - sessions.judged : 0;
  const facts = [
    running && fraction !== undefined && (fraction < 1 ? percent(fraction, 1) : 'Grouping the findings'),
    sessions && `${count(sessions.judged)} of ${plural(sessions.planned, 'session')} judged`,
    (sessions || pass.batches > 0) && plural(pass.findings, 'finding'),
    `${spend.cost_usd === null ? `${compact(spend.input_tokens + spend.output_tokens)} tokens` : dollars(spend.cost_usd)} spent`,
  ];
  return (
    <section class={`panel pass-status ${tone}`} aria-label={title}>
      <p class="line">
        <b>{title}</b> <Badge tone={tone}>{state}</Badge> <span>{facts.filter(Boolean).join(' · ')}</span>{' '}
        <span class="muted">{running ? <Clock pass={pass} /> : moment(pass.started_at)}</span>
      </p>
      {running && fraction !== undefined && <Bar value={fraction} of={1} />}
      {reason && (
        <p>
          <Prose text={reason} />
        </p>
      )}
      {unread > 0 && (
        <p>
          <b>It left {plural(unread, 'session')} unread</b>, in whole or in part. <Run words="judge" /> goes on from
          there.
        </p>
      )}
    </section>
  );
}
