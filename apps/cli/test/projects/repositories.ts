import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { troubledLog } from '@touchstone/test-kit/marker-judge';

/** Real repositories, and sessions in them, under a scratch home. */
export function repositories(scratch) {
  const at = (name) => join(scratch.home, name);
  const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (name, ...words) =>
    execFileSync('git', [...who, ...words], {
      cwd: at(name),
      env: { ...scratch.env, GIT_AUTHOR_DATE: '2020-01-01T00:00Z', GIT_COMMITTER_DATE: '2020-01-01T00:00Z' },
      stdio: 'pipe',
    });
  return {
    at,
    git,
    repository(name, remote) {
      mkdirSync(at(name), { recursive: true });
      git(name, 'init', '-q');
      git(name, 'add', '-A');
      git(name, 'commit', '-qm', 'First', '--allow-empty');
      if (remote) git(name, 'remote', 'add', 'origin', remote);
      return at(name);
    },
    /** A session with one finding, in a folder of the home or at a path from elsewhere. */
    session(sessionId, folder, { path = scratch.logPath(sessionId), branches = [sessionId] } = {}) {
      const cwd = /^(?:\/|\w:)/.test(folder) ? folder : at(folder);
      troubledLog({ sessionId, cwd, start: '2025-03-01' }, ...branches).write(path);
      return path;
    },
    judge: (...flags) => scratch.run(['judge', '--yes', ...flags]),
    found: async (...flags) => (await scratch.json(['findings', ...flags])).findings.map((one) => one.session).sort(),
    projects: async (...words) => (await scratch.json(['projects', ...words])).projects,
  };
}

export const sentTo = (server) =>
  [...new Set(server.requests.flatMap(({ user }) => user.match(/(?<=<session id=")[^"]+/g) ?? []))].sort();
