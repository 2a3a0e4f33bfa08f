// The Stop hook loads this file after every turn, so it must import no library.
import { isAbsolute, join } from 'node:path';
import { absolutePath, type Environment, environment, expandHome } from '@touchstone/host';

/** Where Touchstone keeps its files. Every path is absolute, and none need exist yet. */
export interface Places {
  readonly dataFolder: string;
  readonly configFile: string;
  readonly storeFile: string;
  readonly logFolder: string;
}

type Folders = Record<'data' | 'config' | 'log', string>;

function findFolders(env: Environment): Folders {
  const own = env.TOUCHSTONE_HOME?.trim();
  if (own) {
    const home = absolutePath(own, env);
    return { data: home, config: home, log: join(home, 'logs') };
  }
  // The XDG specification has relative paths ignored; they would scatter stores over working directories.
  const under = (fallback: string, base?: string): string =>
    join(base && isAbsolute(base) ? base : expandHome(fallback, env), 'touchstone');
  if (process.platform === 'darwin') {
    const data = under('~/Library/Application Support');
    return { data, config: data, log: under('~/Library/Logs') };
  }
  if (process.platform === 'win32') {
    const data = under('~/AppData/Local', env.LOCALAPPDATA);
    return { data, config: under('~/AppData/Roaming', env.APPDATA), log: join(data, 'logs') };
  }
  return {
    data: under('~/.local/share', env.XDG_DATA_HOME),
    config: under('~/.config', env.XDG_CONFIG_HOME),
    log: under('~/.local/state', env.XDG_STATE_HOME),
  };
}

/** Finds the places under `TOUCHSTONE_HOME`, or else in the platform's usual folders. It touches no file. */
export function findPlaces({ env = environment() }: { readonly env?: Environment } = {}): Places {
  const { data, config, log } = findFolders(env);
  return {
    dataFolder: data,
    configFile: join(config, 'config.yaml'),
    storeFile: join(data, 'store.db'),
    logFolder: log,
  };
}
