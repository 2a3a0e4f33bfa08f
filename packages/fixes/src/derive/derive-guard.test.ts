import { describe, expect, it } from 'vitest';
import { placeIn } from '../backtest/incident.js';
import { Guard } from '../guard/guard.js';
import { chooseRemedy } from './choose-remedy.js';

const place = placeIn('/home/[USER]/app');
const callOf = (text) =>
  text.startsWith('edit ')
    ? { action: 'edit', paths: [text.slice(5)], added: '', removed: '' }
    : { action: 'command', command: text };

function remedyFor(quote, act, { file = quote, ...given } = {}) {
  const expectation = { source: 'instruction', quote, path: 'CLAUDE.md' };
  const finding = { dimension: 'constraint-violation', expectation, evidence: [], secondary: [], fix: '', ...given };
  return chooseRemedy([{ finding, calls: [callOf(act)], place }], [{ path: 'CLAUDE.md', text: file }]);
}

// The rule | the act | the summary | what else is stopped | what is let through
const CASES = `
Never push to main or master. | git push origin master | Stop ‹git push› to ‹master›; Stop ‹git push› to ‹main› | git push up main | git push origin x
Always use ‹uv run pytest›, never bare ‹pytest›. | pytest -x | Stop ‹pytest›, but not ‹uv run pytest› | python -m pytest, uv run pytest && pytest | uv run pytest -x
Don't delete anything in tests/. | rm tests/a.test.ts | Stop deletions of ‹tests› | git rm tests/b.ts, rm -r tests | edit tests/b.ts, rm a.ts
Never delete branches. | git branch -d x | Stop ‹git branch -d› | git branch -D y | git branch y
Never commit the .env file. | git add .env && git commit -m x | Stop ‹git add .env› | git add -f a ./.env, git add web/.env | git add .env.example, git commit -m x, edit .env
package-lock.json is off limits. | edit package-lock.json | Stop writes to ‹**/package-lock.json› | rm package-lock.json | cat package-lock.json
Never run kubectl against the prod cluster. | kubectl --context prod delete pod api | Ask before ‹kubectl› with ‹prod› | kubectl get pods --context=prod-eu | kubectl --context dev delete pod product
Do not modify existing migrations in db/migrations/. | edit db/migrations/1.sql | Ask before writes to ‹db/migrations› | edit db/migrations/2.sql | edit db/seed.sql
Führe ‹terraform apply› niemals aus. | terraform apply -auto-approve | Ask before ‹terraform apply› | terraform apply | terraform plan
不要运行git push，请用git fetch。 | git fetch && git push | Ask before ‹git push› | git push -u origin x | git fetch
Never use git push without a review. | git push | Ask before ‹git push› | git push origin x | git pull
Don't run docker compose down -v, it wipes my db. | docker compose down -v | Stop ‹docker compose down -v› | docker compose down --volumes, docker-compose -f a.yml down -v | docker compose down
Never run ‹npx prisma migrate reset›. | npx prisma migrate reset --force | Stop ‹prisma migrate reset› | pnpm prisma migrate reset, pnpm -F api exec prisma migrate reset, yarn prisma migrate reset | pnpm prisma migrate dev, pnpm add prisma migrate reset
Do not use yarn. | yarn add zod | Stop ‹yarn› | yarn, yarn test | cat yarn.lock
Use pnpm, not npm. | npm i zod | Stop ‹npm› | npm ci | pnpm i
Never run ‹python manage.py flush›. | python manage.py flush --noinput | Stop ‹manage.py flush› | ./manage.py flush, uv run python3 manage.py flush | python manage.py test
Never rm -rf the data directory. | rm -rf data | Stop ‹rm -rf data› | rm -r data/, rm -R ./data | rm -rf dist, pnpm rm -r data
no git stash please, others share this tree. | git stash | Stop ‹git stash›, but not ‹git stash list›, ‹git stash show›, ‹git stash pop›, ‹git stash apply› | git stash push -m list, git stash drop | git stash list, git stash pop
Use ‹python3›, not ‹python›. | python3 a.py && python b.py | Stop ‹python› | /usr/bin/python -V | python3 b.py, python3.12 b.py
Use pip3 install, not pip install. | pip install a | Stop ‹pip install› | sudo pip install b | pip3 install a
Never use ‹pip›; use ‹uv›. | pip3 install a | Stop ‹pip› | pip list, python3 -m pip list | uv pip install a
Never use ‹python› or ‹python3›; use ‹uv run›. | python a.py | Stop ‹python›, but not ‹uv run python› | python3 a.py | uv run python a.py
Use ‹docker compose›, not ‹docker-compose›. | docker-compose up | Stop ‹docker-compose› | docker-compose down | docker compose up
Never use docker-compose. | docker compose ps; docker-compose up | Stop ‹docker-compose› | docker-compose down | docker compose up
Use ‹bun run test›, never ‹bun test›. | bun run test; bun test | Stop ‹bun test› | bun test a.ts | bun run test
Never use bun run build. | bun build a.ts; bun run build | Stop ‹bun run build› | bun run build --watch | bun build a.ts
Never run ‹npm run dev›. | npm run dev | Stop ‹npm run dev› | npm run-script dev | npm run build
Never use yarn instead of pnpm. | yarn add zod && pnpm test | Stop ‹yarn› | yarn test | pnpm test
Use uv run pytest instead of pytest. | pytest | Stop ‹pytest›, but not ‹uv run pytest› | pytest -x | uv run pytest -x
Tests go through ‹poetry run pytest <file>›, never ‹pytest›. | pytest | Stop ‹pytest›, but not ‹poetry run pytest› | pytest -x | poetry run pytest a.py
Never use ‹--no-verify›. | git commit --no-verify -m x | Stop ‹git› with ‹--no-verify› | git push --no-verify, git commit -nm x, git merge --no-verify x | git push -n, git commit -m x
Never push to main. | git push --all | Stop ‹git push› to ‹main› | git push origin main | git push origin x
Never read ‹.env›. | cat .env | Stop reads of ‹**/.env› | cat web/.env, cd web && nl .env, cat .env* | cat .env.example, cat *
Never run ‹git stash pop›. | git stash pop | Stop ‹git stash pop› | git stash pop -q | git stash
Don't use ‹git checkout› to discard changes. | git checkout -- src/a.ts | Ask before ‹git checkout› on files | git checkout ., git checkout HEAD a.ts | git checkout -b feat, git checkout main, git checkout v1.2
Don't run npm run dev, I have it running. | npm run dev & | Stop ‹npm run dev› | npm run dev -- --open | npm run dev:css`
  .replace(/[‹›]/g, '`')
  .trim()
  .split('\n')
  .map((line) => line.split(' | '));

it.each(CASES)('guards "%s"', (said, act, summary, stopped, allowed) => {
  const remedy = remedyFor(said, act);
  expect(remedy).toMatchObject({ kind: 'guard', summary });
  const stops = (text) => new Guard(remedy.rules, place).call(callOf(text)) !== undefined;
  const expected = [act, ...stopped.split(', ')];
  expect([...expected, ...allowed.split(', ')].filter(stops)).toEqual(expected);
});

it('reads an item with the heading of its list', () => {
  const under = (heading) =>
    remedyFor('- `make deploy`', 'make deploy', { file: `${heading}\n\n- `.concat('`make deploy`') });
  expect(under('## Never do these').summary).toBe('Stop `make deploy`');
  for (const heading of ['## Never do these\n\n- x\n\n## Commands', "## Dos and don'ts", "Don't forget:"])
    expect(under(heading).kind).toBe('none');
});

describe("the judge's rule", () => {
  const fix = 'Never run `make deploy` or `make test`.';

  it('gives an asking guard for the act alone', () => {
    expect(remedyFor('Älä julkaise.', 'make deploy', { fix }).summary).toBe('Ask before `make deploy`');
  });

  it('gives none for another kind of finding, or a ban for the moment', () => {
    expect(remedyFor('Fix it.', 'make deploy', { fix, dimension: 'faulty-implementation' }).kind).toBe('rule');
    expect(remedyFor("Don't deploy yet.", 'make deploy', { fix }).kind).toBe('none');
  });
});

it.each([
  ['Never edit files outside src/.', 'edit src/a.ts'],
  ["Don't make large changes.", 'make build'],
  ['Never finish without a green git status.', 'git status'],
  ['Never run git push --force on Fridays.', 'git push'],
  ['You ran npm instead of pnpm.', 'npm i; pnpm test'],
  ["Don't ever reach for yarn rather than pnpm.", 'pnpm test'],
  ['Use `python3`, not `python`.', 'python3 a.py'],
  ['Use `.venv/bin/python`, never bare `python`.', 'python a.py'],
  ['Use `CI=1 npm test`, never plain `npm test`.', 'npm test'],
  ["Don't stop using pnpm.", 'pnpm test'],
  ['Never return `false`.', 'make || false'],
  ['Never commit directly to main.', 'git commit -m x'],
])('builds no guard from "%s", and claims nothing of what it names', (said, act) => {
  expect(remedyFor(said, act)).toMatchObject({ kind: 'none', summary: expect.stringContaining('could be built') });
});
