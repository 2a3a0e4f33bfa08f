import { type Memory, numberIn, type Power, type Probe, type System } from './probe.js';

/** The percentage of the last ten seconds spent waiting for memory that counts as pressure. */
const STALLED_PERCENT = 10;
const SUPPLIES = '/sys/class/power_supply';
const THROTTLE_COUNT = '/sys/devices/system/cpu/cpu0/thermal_throttle/package_throttle_count';

const megabytes = (text: string, name: string): number => numberIn(text, new RegExp(`^${name}:\\s+(\\d+)`, 'm')) / 1024;

function pressureOf(stalls: string): Memory['pressure'] {
  const some = numberIn(stalls, /some avg10=([\d.]+)/);
  if (Number.isNaN(some)) return 'unknown';
  if (numberIn(stalls, /full avg10=([\d.]+)/) >= STALLED_PERCENT) return 'critical';
  return some >= STALLED_PERCENT ? 'warn' : 'normal';
}

function sourceOf(supplies: readonly string[]): Power['source'] {
  // A wireless mouse has a battery too.
  const own = supplies.filter((supply) => !/SCOPE=Device/.test(supply)).join('\n');
  if (/ONLINE=1/.test(own)) return 'ac';
  if (/STATUS=Discharging/.test(own)) return 'battery';
  return /STATUS=(?:Charging|Full)/.test(own) ? 'ac' : 'unknown';
}

export function linuxProbe({ read, list }: System): Probe {
  let throttleCount = Number.NaN;
  return {
    async memory() {
      const [info, stalls] = await Promise.all([read('/proc/meminfo'), read('/proc/pressure/memory')]);
      const availableMb = megabytes(info, 'MemAvailable');
      if (Number.isNaN(availableMb)) return undefined;
      const swapMb = megabytes(info, 'SwapTotal') - megabytes(info, 'SwapFree');
      return {
        usedMb: megabytes(info, 'MemTotal') - availableMb,
        availableMb,
        swapMb: Number.isNaN(swapMb) ? null : swapMb,
        pressure: pressureOf(stalls),
      };
    },
    async power() {
      const supplies = await Promise.all((await list(SUPPLIES)).map((name) => read(`${SUPPLIES}/${name}/uevent`)));
      const before = throttleCount;
      throttleCount = numberIn(await read(THROTTLE_COUNT), /(\d+)/);
      return { source: sourceOf(supplies), throttled: throttleCount > before };
    },
    async processes() {
      const found = [];
      for (const pid of (await list('/proc')).filter((name) => /^\d+$/.test(name))) {
        const [command, status] = await Promise.all([read(`/proc/${pid}/cmdline`), read(`/proc/${pid}/status`)]);
        const rssMb = megabytes(status, 'VmRSS');
        if (rssMb > 0) found.push({ pid: Number(pid), command: command.replaceAll('\0', ' '), rssMb });
      }
      return found;
    },
  };
}
