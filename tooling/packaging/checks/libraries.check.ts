import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { describe, expect, it, onTestFinished } from 'vitest';
import { manifestOf, root } from '../manifests.mjs';
import { BINDING } from './installed-cli.js';
import { exampleIn, outsideFolder, runDocumented } from './outside.js';

const TSC = join(root, 'node_modules', 'typescript', 'bin', 'tsc');

/** Installs a library in a new project, compiles `code` strictly, runs it, and gives what it printed. */
async function consume(cwd, library, code, manager = 'npm') {
  const devDependencies = { '@types/node': manifestOf(root).devDependencies['@types/node'] };
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: ['node'] };
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ name: 'consumer', type: 'module', devDependencies }));
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['example.ts'] }));
  writeFileSync(join(cwd, 'example.ts'), code);
  // Asking any registry for one of the project's own names would fail.
  writeFileSync(join(cwd, '.npmrc'), '@touchstone:registry=http://127.0.0.1:9/\nfetch-retries=0\n');
  await runDocumented(`release/${library}/`, cwd, { ignore_scripts: 'true' }, manager);
  const installed = realpathSync(join(cwd, 'node_modules', '@touchstone', library));
  expect(readFileSync(join(installed, 'LICENSE'), 'utf8')).toContain('MIT');
  if (library === 'core') cpSync(join(root, BINDING), join(installed, '..', '..', '..', BINDING));

  const node = (file) => promisify(execFile)(process.execPath, [file], { cwd, env: { HOME: cwd } });
  await node(TSC).catch((error) => expect.fail(`${error.stdout}${error.stderr}`));
  const { stdout, stderr } = await node('example.js');
  expect(stderr).toBe('');
  return stdout;
}

describe.each(['npm', 'pnpm'])('@touchstone/judge, with %s', (manager) => {
  const folder = outsideFolder();
  it("type-checks and runs the README's example", async () => {
    const server = await startStandIn(markerJudge);
    onTestFinished(() => server.close());
    troubledLog({ sessionId: 'one' }, 'main').write(join(folder, 'session.jsonl'));
    const example = exampleIn('README.md', "from '@touchstone/judge'");
    expect(example).toContain('http://127.0.0.1:11434');
    expect(await consume(folder, 'judge', example.replace('http://127.0.0.1:11434', server.url), manager)).toBe(
      'constraint-violation git push --force origin main Do not force-push.\n',
    );
  });
});

describe.each(['npm', 'pnpm'])('@touchstone/core, with %s', (manager) => {
  const folder = outsideFolder();
  it('type-checks, opens the store and scans a log', async () => {
    troubledLog({ sessionId: 'one' }, 'main').write(join(folder, 'logs', 'one.jsonl'));
    const code = `
      import { openTouchstone } from '@touchstone/core';
      const touchstone = openTouchstone({ home: 'data', env: { HOME: process.cwd() } });
      const { sessions } = await touchstone.scan({ paths: ['logs'] });
      const { findings } = await touchstone.findings();
      // @ts-expect-error The types of the packages inside arrive too.
      sessions[0]?.missing;
      console.log(sessions.map(({ id }) => id).join(), findings.length);`;
    expect(await consume(folder, 'core', code, manager)).toBe('one 0\n');
    expect(readdirSync(join(folder, 'node_modules/@touchstone/core/dist'))).toEqual(
      expect.arrayContaining([
        'templates',
        'guard-script.cjs',
        'checks-script.cjs',
        'scan-thread.cjs',
        'THIRD-PARTY-NOTICES.txt',
      ]),
    );
  });
});

describe('@touchstone/monitor', () => {
  const folder = outsideFolder();
  it("type-checks and serves its README's example inside another Hono app", async () => {
    const events = join(folder, 'runs', 'nightly', 'judge_events.jsonl');
    mkdirSync(dirname(events), { recursive: true });
    writeFileSync(events, '');
    const visit = `
      const get = async (host: string, path: string) => site.request(\`http://\${host}/monitor/\${path}\${search}\`, { headers: { host } });
      const responses = await Promise.all([...['', 'page.js', 'rows'].map((path) => get('ci.internal', path)), get('other.internal', '')]);
      console.log(JSON.stringify(await Promise.all(responses.map(async (each) => [each.status, await each.text()]))));`;
    const code = exampleIn('apps/monitor/README.md', 'createMonitor(') + visit;
    const [page, script, rows, foreign] = JSON.parse(await consume(folder, 'monitor', code));
    expect([page[0], script[0], rows[0], foreign[0]]).toEqual([200, 200, 200, 403]);
    expect(page[1]).toContain('page.js');
    expect(JSON.parse(rows[1]).rows).toEqual([]);
    const notices = join(folder, 'node_modules', '@touchstone', 'views', 'THIRD-PARTY-NOTICES.txt');
    expect(readFileSync(notices, 'utf8')).toContain('preact');
  });
});
