import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal } from '../world.js';
import { setUpHook } from './hook-scratch.js';

const FILES = [
  '.config/opencode/plugins/touchstone-judge.js',
  '.copilot/hooks/touchstone-judge.json',
  '.pi/agent/extensions/touchstone-judge.js',
];

test("each agent's hook has a consent of its own, and its entry stays while any needs it", async () => {
  const { scratch } = await setUpHook({ install: false });
  const own = '{\n  // Mine.\n  "theme": "dark" /* For now. */\n}\n';
  const settings = scratch.write('.gemini/settings.json', own);
  const there = () => FILES.filter((file) => existsSync(join(scratch.home, file)));
  const installed = async () =>
    (await scratch.json(['status'])).hook.installations.map(({ agents }) => agents.join()).sort();
  const { stderr } = await scratch.install(['--agent', 'gemini,opencode', '--agent', 'copilot,pi']);
  expect(stderr).toMatch(/Judges +Gemini CLI sessions in all projects/);
  await scratch.install(['--agent', 'gemini', '--project']);
  expect(await installed()).toEqual(['copilot', 'gemini', 'gemini', 'opencode', 'pi']);
  expect([there(), existsSync(scratch.settingsFile)]).toEqual([FILES, false]);

  expect(await scratch.json(['hook', 'uninstall'])).toMatchObject({ changed: true, remaining: [settings] });
  expect([there(), await installed()]).toEqual([[], ['gemini']]);
  expect(readFileSync(settings, 'utf8').match(/hook run/g)).toHaveLength(2);
  scratch.write('.gemini/settings.json', readFileSync(settings, 'utf8').replaceAll('hook run', 'other'));
  expect((await scratch.json(['status'])).hook.problems).toEqual([
    expect.stringContaining('hook install --agent gemini --project'),
  ]);
  scratch.write('.gemini/settings.json', readFileSync(settings, 'utf8').replaceAll(' other ', ' hook run '));
  await scratch.json(['hook', 'uninstall', '--project']);
  expect(readFileSync(settings, 'utf8')).toBe(own);
  expectRefusal(await scratch.run(['hook', 'install', '--agent', 'cursor', '--yes']), 2, /--other-agents/);
});
