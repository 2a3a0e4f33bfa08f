import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

/** Makes a repository, and gives a function that runs git in it at a chosen time. */
export function repository(folder) {
  mkdirSync(folder, { recursive: true });
  const git = (command, date = '2026-01-01T00:00:00Z') =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...command], {
      cwd: folder,
      stdio: 'pipe',
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    });
  git(['init', '-b', 'main']);
  const commit = (date) => {
    git(['add', '-A']);
    git(['commit', '--allow-empty', '-m', 'Change'], date);
  };
  return { git, commit };
}
