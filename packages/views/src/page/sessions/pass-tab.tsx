import { compact, count, dollars, duration, moment, plural, UNKNOWN } from '../../format.js';
import type { PassSummary, SessionsView } from '../../wire.js';
import { Bar, Empty, Figures, Panel } from '../components/basics.js';
import { PassStatus } from './pass-status.js';
import { Run } from './view-context.js';

function Budget({ label, used, of, format }: { label: string; used: number; of: number; format: typeof count }) {
  return (
    <div class="budget">
      <span class="muted">{label}</span>
      <span class="number">
        {format(used)} of {format(of)}
      </span>
      <Bar value={used} of={of} />
    </div>
  );
}

function Gates({ pass: { drops, records } }: { pass: PassSummary }) {
  const dropped = drops.reduce((sum, drop) => sum + drop.count, 0);
  return (
    <Panel title="Dropped by the gates" aside={`${count(dropped)} of ${count(records)} proposed`}>
      <dl class="gates panel-body">
        {drops.map(({ gate, label, count: amount }) => (
          <div key={gate} class={amount > 0 ? undefined : 'muted'}>
            <dt>{label}</dt>
            <dd class="number">{count(amount)}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

/** The running or latest pass: its work, its spend against the budgets, and what each gate dropped. */
export function PassTab({ view: { pass, today } }: { view: SessionsView }) {
  if (!pass) {
    return (
      <Panel title="Pass">
        <Empty title="No pass has run yet">
          Run <Run words="judge" /> and this page fills in.
        </Empty>
      </Panel>
    );
  }
  const { spend, budget_usd, started_at, ended_at, calls_under_way } = pass;
  const calls = plural(spend.calls, 'call') + (calls_under_way ? `, ${count(calls_under_way)} under way` : '');
  const figures = [
    { label: 'Batches', value: count(pass.batches), note: calls },
    { label: 'Findings', value: count(pass.findings), note: `of ${count(pass.records)} proposed` },
    {
      label: 'Tokens',
      value: compact(spend.input_tokens + spend.output_tokens),
      note: `${compact(spend.output_tokens)} out`,
    },
    spend.cost_usd === null
      ? { label: 'Spend', value: UNKNOWN, note: 'price unknown' }
      : {
          label: 'Spend',
          value: dollars(spend.cost_usd),
          note: budget_usd === null ? 'no budget set' : `of ${dollars(budget_usd)}`,
        },
  ];
  const about = [
    pass.model,
    `${pass.trigger === 'hook' ? 'in the background, ' : ''}${moment(started_at)}`,
    ended_at !== null && `took ${duration((ended_at - started_at) / 1000)}`,
  ];
  return (
    <>
      <PassStatus pass={pass} />
      <div class="columns wide-first">
        <Panel title="Work and spend" aside="in all projects">
          <div class="panel-body spread">
            <Figures figures={figures} />
            <div class="budgets">
              {budget_usd !== null && spend.cost_usd !== null && (
                <Budget label="Budget of this pass" used={spend.cost_usd} of={budget_usd} format={dollars} />
              )}
              <Budget
                label="Tokens today"
                used={today.input_tokens + today.output_tokens}
                of={today.budget_tokens}
                format={compact}
              />
            </div>
            <p class="muted">{about.filter(Boolean).join(' · ')}</p>
          </div>
        </Panel>
        <Gates pass={pass} />
      </div>
    </>
  );
}
