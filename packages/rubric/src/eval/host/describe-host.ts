import { cpus, release, totalmem, type } from 'node:os';
import { realSystem } from './probe.js';

/** The manifest's `host`. It names neither the machine nor its user. */
export async function describeHost(): Promise<Record<string, string>> {
  const macos = process.platform === 'darwin' && (await realSystem.run('/usr/bin/sw_vers', '-productVersion')).trim();
  return {
    os: macos ? `macOS ${macos}` : `${type()} ${release()}`,
    macos: macos || 'unknown',
    chip: cpus()[0]?.model.trim() || 'unknown',
    ram_gb: `${(totalmem() / 1024 ** 3).toFixed(1)} GB`,
    node: process.versions.node,
  };
}
