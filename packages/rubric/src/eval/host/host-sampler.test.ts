import { expect, test } from 'vitest';
import { startHostSampler } from './host-sampler.js';
import { linuxProbe } from './linux-probe.js';
import { macosProbe } from './macos-probe.js';
import type { Probe, System } from './probe.js';
import { windowsProbe } from './windows-probe.js';

function system(outputs: Record<string, string>, folders: Record<string, string[]> = {}): System {
  const find = async (...words: string[]) =>
    Object.entries(outputs).find(([part]) => words.join(' ').includes(part))?.[1] ?? '';
  return { read: find, run: find, list: async (folder) => folders[folder] ?? [] };
}

async function figures(probe: Probe) {
  const sampler = await startHostSampler({ probe, processMatch: 'Ollama', powerCheck: true, onSample: () => {} });
  sampler.stop();
  return sampler.since(Date.now());
}

const measured = { sys_used_mb: 3072, peak_rss_mb: 2048, mem_pressure_max: 'warn', power_source: 'battery' };

test('reads Linux', async () => {
  const files = {
    meminfo: 'MemTotal: 4194304 kB\nMemAvailable: 1048576 kB\n',
    pressure: 'some avg10=12.00\nfull avg10=1.00\n',
    uevent: 'POWER_SUPPLY_STATUS=Discharging\n',
    cmdline: 'ollama\0serve',
    status: 'Name:\tollama\nVmRSS:\t2097152 kB\n',
  };
  const folders = { '/proc': ['99999999', 'self'], '/sys/class/power_supply': ['BAT0'] };
  expect(await figures(linuxProbe(system(files, folders)))).toMatchObject(measured);
});

test('reads macOS', async () => {
  const outputs = {
    vm_stat:
      '(page size of 16384 bytes)\nPages active: 65536.\nPages wired down: 65536.\nPages occupied by compressor: 65536.',
    sysctl: 'hw.memsize: 17179869184\nkern.memorystatus_vm_pressure_level: 2\n',
    batt: "Now drawing from 'Battery Power'",
    therm: 'CPU_Speed_Limit \t= 70',
    '/ps': ` 99999999 2097152 /usr/local/bin/ollama serve\n ${process.pid} 1024 touchstone -c ollama.yaml\n`,
  };
  expect(await figures(macosProbe(system(outputs)))).toMatchObject({ ...measured, throttled: true });
});

test('reads Windows', async () => {
  const outputs = { powershell: 'Offline\r\n', tasklist: '"ollama.exe","99999999","Console","1","2.097.152 K"\r\n' };
  expect(await figures(windowsProbe(system(outputs)))).toMatchObject({ peak_rss_mb: 2048, power_source: 'battery' });
});

test.each([linuxProbe, macosProbe, windowsProbe])('shows what cannot be measured as unknown (%#)', async (probe) => {
  const unknown = { peak_rss_mb: null, mem_pressure_max: 'unknown', power_source: 'unknown' };
  expect(await figures(probe(system({})))).toMatchObject(unknown);
});
