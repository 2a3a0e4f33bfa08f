import { useEffect, useState } from 'preact/hooks';
import { count, duration, percent, UNKNOWN } from '../../format.js';
import type { EvalView, JudgeView } from '../../wire.js';
import { Badge, Bar, CopyButton, type Figure, Figures, Panel, type Tone } from '../components/basics.js';

type Run = JudgeView | EvalView;

const STATES: Readonly<Record<Run['state'], readonly [Tone, string]>> = {
  waiting: ['plain', 'Waiting'],
  preflight: ['active', 'Preflight'],
  running: ['active', 'In progress'],
  finished: ['good', 'Finished'],
  incomplete: ['warn', 'Incomplete'],
  stopped: ['warn', 'Stopped early'],
  failed: ['bad', 'Failed'],
};

/** A shorter silence is not worth a word. */
const QUIET_S = 5;

/** The seconds since a running run last had a reply, counted on while nothing arrives. */
function useSilence({ state, last_reply_ts }: Run): number {
  const [, tick] = useState(0);
  const isRunning = state === 'running' || state === 'preflight';
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [isRunning]);
  return isRunning && last_reply_ts !== null ? Date.now() / 1000 - last_reply_ts : 0;
}

function etaOf({ view, state, finished, eta_s, done, total }: Run, silence: number): Figure {
  const left = Math.max(0, total - done);
  if (state !== 'running') {
    const note =
      left > 0
        ? `${count(left)} ${finished ? 'not done' : 'to go'}`
        : state === 'finished'
          ? 'nothing to do'
          : undefined;
    return { label: 'ETA', value: UNKNOWN, note };
  }
  // An estimate that the silence has outlasted says nothing any more.
  const isKnown = eta_s !== null && silence < Math.max(QUIET_S, eta_s);
  const closing = view === 'judge' ? 'scoring the dimensions' : 'writing the bundle';
  return {
    label: 'ETA',
    value: isKnown ? duration(eta_s) : UNKNOWN,
    note: left > 0 ? `${count(left)} to go` : closing,
  };
}

function NextSteps({ next, state }: Run) {
  if (next.length === 0) return null;
  return (
    <div class="next-steps">
      <p class="muted">{state === 'waiting' ? 'To begin:' : 'What is done is kept. To go on:'}</p>
      {next.map((command) => (
        <div key={command}>
          <code>{command}</code>
          <CopyButton label="Copy" text={command} />
        </div>
      ))}
    </div>
  );
}

/** How far a run has come, with the view's own figures between the count and the ETA; why it ended, and how to go on. */
export function RunProgress({ view, figures }: { view: Run; figures: readonly Figure[] }) {
  const { done, total, state, reason } = view;
  const silence = useSilence(view);
  const [tone, label] = STATES[state];
  const progress = { label: 'Done', value: count(done), note: `of ${count(total)} · ${percent(done, total)}` };
  const badge = (
    <span role="status">
      <Badge tone={tone}>{label}</Badge>
    </span>
  );
  return (
    <Panel title="Progress" aside={badge}>
      <div class={`panel-body spread run ${tone}`}>
        {total + done === 0 ? (
          <p class="muted">No run has begun here.</p>
        ) : (
          <>
            <Figures figures={[progress, ...figures, etaOf(view, silence)]} />
            <div role="progressbar" aria-label="Done" aria-valuenow={done} aria-valuemax={Math.max(done, total)}>
              <Bar value={done} of={total} />
            </div>
          </>
        )}
        {silence >= QUIET_S && <p class="run-reason">No reply for {duration(silence)}.</p>}
        {reason && <p class="run-reason">{reason}</p>}
        <NextSteps {...view} />
      </div>
    </Panel>
  );
}
