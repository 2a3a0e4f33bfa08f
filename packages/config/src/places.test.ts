import { join, resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findPlaces } from './places.js';

const home = resolve('/people/dev');
const on = (platform, env = {}) => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  return findPlaces({ env: { HOME: home, USERPROFILE: home, ...env } });
};
afterEach(() => vi.restoreAllMocks());

test('TOUCHSTONE_HOME holds everything, and may start with ~ or be relative', () => {
  expect(on('linux', { TOUCHSTONE_HOME: '~/judge' })).toEqual({
    dataFolder: join(home, 'judge'),
    configFile: join(home, 'judge/config.yaml'),
    storeFile: join(home, 'judge/store.db'),
    logFolder: join(home, 'judge/logs'),
  });
  expect(on('linux', { TOUCHSTONE_HOME: '~state' }).dataFolder).toBe(resolve('~state'));
});

test.each([
  ['linux', '.local/share/touchstone', '.config/touchstone', '.local/state/touchstone'],
  [
    'darwin',
    'Library/Application Support/touchstone',
    'Library/Application Support/touchstone',
    'Library/Logs/touchstone',
  ],
  ['win32', 'AppData/Local/touchstone', 'AppData/Roaming/touchstone', 'AppData/Local/touchstone/logs'],
])('%s has its usual folders', (platform, data, config, log) => {
  expect(on(platform, { TOUCHSTONE_HOME: '' })).toMatchObject({
    dataFolder: join(home, data),
    configFile: join(home, config, 'config.yaml'),
    logFolder: join(home, log),
  });
});

test('an XDG variable counts only when it is absolute', () => {
  expect(on('linux', { XDG_DATA_HOME: resolve('/data'), XDG_CONFIG_HOME: 'relative' })).toMatchObject({
    storeFile: resolve('/data/touchstone/store.db'),
    configFile: join(home, '.config/touchstone/config.yaml'),
  });
});
