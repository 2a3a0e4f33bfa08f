import { logKey } from '@touchstone/transcripts';
import { expect, it } from 'vitest';
import { hashPath } from './settled-logs.js';

it('takes two paths for one log exactly when discovery does', () => {
  const folders = [
    '/a/sessions/2026/03/01/',
    '/a/archived_sessions/',
    '/b/archived_sessions/',
    'C:\\sessions\\2026\\',
    'C:\\archived_sessions\\',
  ];
  const paths = folders.flatMap((folder) =>
    ['rollout-1.jsonl', 'rollout-1.jsonl.zst', 'a.jsonl'].map((name) => folder + name),
  );
  const groupsBy = (keyOf) => paths.map((path) => paths.findIndex((other) => keyOf(other) === keyOf(path)));
  expect(groupsBy(hashPath)).toEqual(groupsBy(logKey));
  expect(new Set(groupsBy(hashPath)).size).toBe(8);
});
