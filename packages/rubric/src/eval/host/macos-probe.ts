import { MB, type Memory, numberIn, type Probe, type System } from './probe.js';

const PRESSURES: Record<number, Memory['pressure']> = { 1: 'normal', 2: 'warn', 4: 'critical' };

export function macosProbe({ run }: System): Probe {
  return {
    async memory() {
      const [pages, kernel] = await Promise.all([
        run('/usr/bin/vm_stat'),
        run('/usr/sbin/sysctl', 'hw.memsize', 'vm.swapusage', 'kern.memorystatus_vm_pressure_level'),
      ]);
      const count = (name: string): number => numberIn(pages, new RegExp(`Pages ${name}:\\s+(\\d+)`));
      const used = count('active') + count('wired down') + count('occupied by compressor');
      const usedMb = (used * numberIn(pages, /page size of (\d+)/)) / MB;
      const availableMb = numberIn(kernel, /hw\.memsize: (\d+)/) / MB - usedMb;
      if (Number.isNaN(availableMb)) return undefined;
      const swapMb = numberIn(kernel, /used = ([\d.,]+)M/);
      const pressure = PRESSURES[numberIn(kernel, /pressure_level: (\d+)/)] ?? 'unknown';
      return { usedMb, availableMb, swapMb: Number.isNaN(swapMb) ? null : swapMb, pressure };
    },
    async power() {
      const [battery, heat] = await Promise.all([
        run('/usr/bin/pmset', '-g', 'batt'),
        run('/usr/bin/pmset', '-g', 'therm'),
      ]);
      const throttled = numberIn(heat, /CPU_Speed_Limit\s*=\s*(\d+)/) < 100;
      if (battery.includes("'AC Power'")) return { source: 'ac', throttled };
      return { source: battery.includes("'Battery Power'") ? 'battery' : 'unknown', throttled };
    },
    async processes() {
      const table = await run('/bin/ps', '-axww', '-o', 'pid=,rss=,command=');
      return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, rss, command = '']) => ({
        pid: Number(pid),
        command,
        rssMb: Number(rss) / 1024,
      }));
    },
  };
}
