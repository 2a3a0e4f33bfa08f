import { win32 } from 'node:path';
import { environment } from '@touchstone/host';
import type { Power, Probe, System } from './probe.js';

// Full paths, since Windows would look for a bare name in the working directory first.
const system = (...path: string[]): string =>
  win32.join(environment().SystemRoot ?? 'C:\\Windows', 'System32', ...path);
const POWER_LINE =
  'Add-Type -AssemblyName System.Windows.Forms; [Windows.Forms.SystemInformation]::PowerStatus.PowerLineStatus';
const SOURCES: Record<string, Power['source']> = { Online: 'ac', Offline: 'battery' };

export function windowsProbe({ run }: System): Probe {
  return {
    // Node's own figures are right on Windows.
    memory: async () => undefined,
    async power() {
      const powershell = system('WindowsPowerShell', 'v1.0', 'powershell.exe');
      const status = await run(powershell, '-NoProfile', '-NonInteractive', '-Command', POWER_LINE);
      return { source: SOURCES[status.trim()] ?? 'unknown', throttled: false };
    },
    async processes() {
      const table = await run(system('tasklist.exe'), '/fo', 'csv', '/nh');
      return [...table.matchAll(/^"([^"]*)","(\d+)",.*"([^"]*)"\s*$/gm)].map(([, command = '', pid, size = '']) => ({
        pid: Number(pid),
        command,
        // The thousands separator depends on the locale.
        rssMb: Number(size.replace(/\D/g, '')) / 1024,
      }));
    },
  };
}
