import { expect, test } from 'vitest';
import { isCovered, ownerOf } from './select-logs.js';

test("another agent's logs need their own opt-in", () => {
  const log = { agent: 'codex', activeMs: Date.now(), mtimeMs: Date.now() };
  const consent = { since: '2025-01-01T00:00:00Z', pastSessions: true, otherAgents: false };
  expect([isCovered(log, consent), isCovered(log, { ...consent, otherAgents: true })]).toEqual([false, true]);
});

test('a log falls under its innermost project, or else under its own Claude Code profile', () => {
  const profile = (folder) => ({ settingsFile: `${folder}/settings.json`, project: null });
  const project = (folder) => ({ settingsFile: `${folder}/.claude/settings.local.json`, project: folder });
  const consents = [profile('/x/own'), profile('/x/job'), project('/x/code'), project('/x/code/app')];
  const owner = (cwd) => consents.indexOf(ownerOf({ path: '/x/job/projects/a.jsonl', info: { cwd } }, consents));
  expect(['/x/code/app/src', '/x/code/apple', '/x/other', undefined].map(owner)).toEqual([3, 2, 1, 1]);
});

test("one agent's hook in a project does not take another's logs from the person's hook", () => {
  const consents = [
    { settingsFile: '/x/.pi/hook.js', hookedAgent: 'pi', project: '/x/app' },
    {
      settingsFile: '/x/.claude/settings.json',
      project: null,
      otherAgents: true,
      agents: ['claude-code', 'pi', 'gemini'],
    },
    { settingsFile: '/x/.gemini/settings.json', hookedAgent: 'gemini', project: null },
  ];
  const owner = (agent, cwd = '/x/app') =>
    consents.indexOf(ownerOf({ agent, path: '/a.jsonl', info: { cwd } }, consents));
  expect([owner('pi'), owner('pi', '/x/other'), owner('claude-code'), owner('gemini')]).toEqual([0, 1, 1, 2]);
});
