import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch, write } from '../../__fixtures__/logs.js';
import { cleanUpPeriod } from './clean-up.js';

it("takes an organisation's period, or else the shortest in force wherever Claude Code starts", () => {
  const home = scratch();
  const set = (name, days) => write(join(home, name), JSON.stringify({ cleanupPeriodDays: days }));
  const period = (env = {}) =>
    cleanUpPeriod({ home, env, folders: [join(home, 'app')], managedFolder: join(home, 'managed') });
  const user = set('.claude/settings.json', 'soon');
  expect(period()).toEqual({ days: 30, settingsFile: user, longerInProject: false });
  set('app/.claude/settings.json', 365);
  expect(period()).toEqual({ days: 30, settingsFile: user, longerInProject: true });
  set('.claude/settings.json', 90);
  set('other/settings.json', 60);
  expect([period().days, period({ CLAUDE_CONFIG_DIR: '~/other' }).days]).toEqual([90, 60]);
  const local = set('app/.claude/settings.local.json', 20);
  expect(period()).toEqual({ days: 20, settingsFile: local, longerInProject: false });
  write(join(home, '.claude.json'), JSON.stringify({ projects: { [join(home, 'shop')]: {} } }));
  set('shop/.claude/settings.json', 10);
  expect(period().days).toBe(10);
  set('managed/managed-settings.json', 45);
  expect(period().days).toBe(45);
  set('managed/managed-settings.d/10-logs.json', 50);
  expect(period().days).toBe(50);
});
