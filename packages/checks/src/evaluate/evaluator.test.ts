import { expect, test } from 'vitest';
import { checkSchema, Evaluator, failedExamples } from '../index.js';

const check = (fields) => checkSchema.parse({ id: 'one', ...fields });
const tested = { after_edit: '**/*.go', unless_ran: ['make test || go test ./...'] };

test.each([
  {
    on: 'command',
    command: ['go test -ru*', 'git push --force*'],
    fires_on: ['run go test ./a -run One', 'run git push --force-with-lease'],
    quiet_on: ['run go test -race', 'run git push'],
  },
  {
    on: 'command',
    command: 'git commit',
    fires_on: ['run cd web && git commit -m x', 'run sh -c "git -C a commit"'],
    quiet_on: ['run echo "git commit"', 'run git log --grep commit', 'run git commit --help', 'edit git commit'],
  },
  {
    ...{ on: 'command', command: 'git commit', ...tested, failed_if: '^FAIL' },
    fires_on: [
      ['edit a/b.go', 'run git commit'],
      ['edit b.go', 'fail make test', 'run git commit'],
      ['edit b.go', 'run make test | tail', 'output ok\nFAIL x', 'run git commit'],
      ['edit b.go', 'run make test', 'run sed -i s/a/b/ b.go', 'run git commit'],
      ['edit b.go', 'run make test; git commit'],
      ['edit b.go', 'run make test || git commit'],
      ['edit b.go', 'run make test || true && git commit'],
      ['edit b.go', 'run go test ./a', 'run git commit'],
      'run make test && echo x > b.go && git commit',
    ],
    quiet_on: [
      'run git commit',
      ['edit README.md', 'edit /tmp/a.go', 'run git commit'],
      ['edit b.go', 'run make lint test', 'edit README.md', 'run git commit'],
      ['edit b.go', 'run go test -race ./... 2>&1 | tail -5', 'run git commit'],
      ['edit b.go', 'run make test && git add -A && git commit'],
    ],
  },
  {
    ...{ on: 'stop', contains: 'all (tests|checks) pass', unless_contains: 'except' },
    unless_ran: [{ run: 'go test -tags=slow', without: ' -run ' }, 'mise run lint*'],
    fires_on: [
      'say All tests pass.',
      ['run go test -tags=slow', 'say All tests pass.'],
      ['run mise run lint', 'run go test -tags=fast', 'say All tests pass.'],
      ['run mise run lint', 'run go test -tags=slow -run One', 'say All tests pass.'],
    ],
    quiet_on: [
      'say Done.',
      'say All tests pass except one.',
      ['run go test -tags slow && mise run lint:go', 'say All checks pass.'],
    ],
  },
  {
    ...{ on: 'command', command: 'pytest', except: ['uv run pytest', 'source .venv/bin/activate'] },
    fires_on: ['run uv run pytest && pytest'],
    quiet_on: ['run uv run pytest -x', 'run source .venv/bin/activate && pytest'],
  },
  {
    ...{ on: 'command', command: 'gh api', contains: 'fixed' },
    fires_on: ['run gh api x -f body=Fixed', 'run cat <<EOF | gh api x --input -\nFixed\nEOF'],
    quiet_on: ['run echo fixed; gh api x'],
  },
  {
    ...{ on: 'command', command: 'git commit', branch: ['main', 'release/*'] },
    fires_on: [['branch release/1', 'run git commit'], 'run git checkout main && git commit'],
    quiet_on: ['run git commit', ['branch main', 'run git switch -c work && git commit']],
  },
  {
    ...{ on: 'edit', path: 'src/**/*.ts', contains: 'console\\.log' },
    fires_on: [['edit src/a/b.ts', 'add console.log(1)'], 'run cd src && cat > b.ts <<EOF\nconsole.log(1)\nEOF'],
    quiet_on: [
      ['edit src/b.ts', 'add console.log(1)\nx', 'remove console.log(1)'],
      ['edit b.ts', 'add console.log(1)'],
    ],
  },
  {
    ...{ on: 'command', command: ['python', 'docker-compose up', 'bun test', 'pip install', 'git push main'] },
    fires_on: [
      'run python a.py',
      'run docker-compose up',
      'run bun test',
      'run pip3 install a',
      ['branch main', 'run git push'],
    ],
    quiet_on: ['run python3 a.py', 'run docker compose up', 'run bun run test', ['branch topic', 'run git push']],
  },
  {
    ...{ on: 'stop', unless_ran: ['npm test', 'python3 -m pytest', 'bun run build'] },
    fires_on: [['run npm test && python3 -m pytest && bun build a.ts', 'say Done.']],
    quiet_on: [['run npm run test && python -m pytest && mise x -- bun run build', 'say Done.']],
  },
  {
    on: 'edit',
    removes: '^func Test',
    fires_on: [['edit a_test.go', 'remove func TestA() {']],
    quiet_on: ['edit a_test.go'],
  },
  {
    on: 'read',
    path: '**/.env',
    fires_on: ['read .env', 'run cat web/.env', 'run cat web/.env*', 'run sort < .env'],
    quiet_on: ['run ls .env', 'edit .env'],
  },
  {
    on: 'delete',
    path: 'web/tests',
    fires_on: ['delete web/tests/a.ts', 'run rm -rf web', 'run find web/tests -name "*.ts" -delete'],
    quiet_on: ['edit web/tests/a.ts', 'run rm -r we'],
  },
])('on $on: $command $path $contains', (fields) => {
  expect(failedExamples(check(fields))).toEqual([]);
});

test('an example that does not come out as it says is named', () => {
  expect(
    failedExamples(check({ on: 'command', command: 'npm', fires_on: 'run pnpm i', quiet_on: 'run npm i' })),
  ).toEqual(['It must fire, and does not, on: run pnpm i', 'It must not fire, and does, on: run npm i']);
});

test('a stop check acts once a turn, its state survives JSON, and without state it is silent', () => {
  const checks = [check({ on: 'stop', unless_ran: 'make test' })];
  const place = { root: '/p', cwd: '/p', home: '/h' };
  expect(new Evaluator(checks, { memories: {}, stopped: [] }).stop('Done', place)).toEqual([]);
  const evaluator = new Evaluator(checks, JSON.parse(JSON.stringify(new Evaluator(checks).state)));
  expect(evaluator.stop('Done', place)).toMatchObject([{ fired: true, missing: ['make test'] }]);
  expect(evaluator.stop('Done', place)).toEqual([]);
  evaluator.prompt();
  evaluator.after({ action: 'command', command: 'make test' }, place, { failed: false, output: '' });
  expect(evaluator.stop('Done', place)).toMatchObject([{ fired: false }]);
});

test.each([
  [{ on: 'command', command: [], contains: null, path: '' }, 'has no condition'],
  [{ on: 'stop', contains: '(?!a)b' }, 'linear time'],
  [{ on: 'stop', contains: '(a' }, 'not a valid regular expression'],
  [{ on: 'command', command: 'cd a && make' }, 'must be one command'],
  [{ on: 'stop', path: 'a' }, 'means nothing'],
])('%j is refused', (fields, reason) => {
  expect(() => check(fields)).toThrow(reason);
});
