import { measure, memory, words } from '../../format.js';
import type { Load } from '../../wire.js';
import { Badge, Empty, Figures, Panel, type Tone } from '../components/basics.js';
import { MemoryChart } from './memory-chart.js';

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
    { label: 'Processor', value: measure(load.cpu_pct, 0, '%') },
    { label: 'Pressure', value: pressure },
    { label: 'Throttling', value: <Throttling {...load} /> },
  ];
  return (
    <Panel title="Load" aside={load.sys_available_mb !== null && `${memory(load.sys_available_mb)} available`}>
      <div class="panel-body spread">
        <Figures figures={figures} small />
        <MemoryChart history={load.history} />
      </div>
    </Panel>
  );
}
