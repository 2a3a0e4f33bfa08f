import { duration, measure, memory, words } from '../../format.js';
import type { Load } from '../../wire.js';
import { Badge, Empty, Figures, Panel, type Tone } from '../components/basics.js';

const PLOT = { top: 18, height: 112 };
const FLOOR = PLOT.top + PLOT.height;

/** Memory in use over the run, from zero, so that a small change looks small. */
function MemoryChart({ history }: Pick<Load, 'history'>) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const peak = Math.max(...history.map(({ sys_used_mb }) => sys_used_mb));
  const ceiling = (Math.floor(peak / 2048) + 1) * 2048;
  const span = last.ts - first.ts;
  const up = (megabytes: number): number => 1 - megabytes / ceiling;
  const points =
    span > 0
      ? history.map(({ ts, sys_used_mb }) => `${(ts - first.ts) / span},${up(sys_used_mb)}`).join(' ')
      : `0,${up(peak)} 1,${up(peak)}`;

  return (
    <svg class="chart with-scale" height={FLOOR + 22} role="img">
      <title>{`Memory over ${duration(span)}: from ${memory(first.sys_used_mb)} to ${memory(last.sys_used_mb)}, peak ${memory(peak)}`}</title>
      <svg y={PLOT.top} height={PLOT.height} viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <polygon class="area" points={`0,1 ${points} 1,1`} />
        <polyline class="line" points={points} />
      </svg>
      {[1, 0.5, 0].map((share) => {
        const y = PLOT.top + up(ceiling * share) * PLOT.height + 0.5;
        return (
          <g key={share}>
            <line class="grid" x2="100%" y1={y} y2={y} />
            <text class="end" x="-6" y={y + 4}>
              {(ceiling * share) / 1024} GB
            </text>
          </g>
        );
      })}
      <text class="start amount" y={PLOT.top - 7}>
        Memory, peak {memory(peak)}
      </text>
      <line class="axis" x2="100%" y1={FLOOR + 0.5} y2={FLOOR + 0.5} />
      <text class="start" y={FLOOR + 17}>
        Start
      </text>
      <text class="end" x="100%" y={FLOOR + 17}>
        {duration(span)}
      </text>
    </svg>
  );
}

const PRESSURES = new Map<string, Tone>([
  ['normal', 'good'],
  ['warn', 'warn'],
  ['critical', 'bad'],
]);

function Throttling({ throttled, any_throttle_seen }: Load) {
  if (throttled) return <Badge tone="bad">Throttled</Badge>;
  return any_throttle_seen ? <Badge tone="warn">Earlier</Badge> : <Badge tone="plain">Unavailable</Badge>;
}

export function LoadPanel({ load }: { load: Load | null }) {
  if (!load) {
    return (
      <Panel title="Load">
        <Empty title="No samples">Memory and processor use appear here if the run samples them.</Empty>
      </Panel>
    );
  }
  const pressure = <Badge tone={PRESSURES.get(load.mem_pressure) ?? 'plain'}>{words(load.mem_pressure)}</Badge>;
  const figures = [
    { label: 'Memory used', value: memory(load.sys_used_mb) },
    { label: 'Server', value: memory(load.server_rss_mb) },
    { label: 'Swap', value: memory(load.swap_used_mb) },
    {
      label: 'Processor',
      value: load.cpu_pct === null ? <Badge tone="plain">Unknown</Badge> : measure(load.cpu_pct, 0, '%'),
    },
    { label: 'Pressure', value: pressure },
    { label: 'Throttling', value: <Throttling {...load} /> },
  ];
  return (
    <Panel title="Load" aside={load.sys_available_mb !== null && `${memory(load.sys_available_mb)} available`}>
      <div class="panel-body spread at-top">
        <Figures figures={figures} small />
        <MemoryChart history={load.history} />
      </div>
    </Panel>
  );
}
