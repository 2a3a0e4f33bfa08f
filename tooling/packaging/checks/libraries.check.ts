import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { describe, expect, it, onTestFinished } from 'vitest';
import { manifestOf, root } from '../manifests.mjs';
import { exampleIn, outsideFolder, runDocumented } from './outside.js';

const TSC = join(root, 'node_modules', 'typescript', 'bin', 'tsc');

/** Installs a library's tarballs in a new project, compiles `code` strictly, runs it, and gives what it printed. */
async function consume(cwd, library, code) {
  const devDependencies = { '@types/node': manifestOf(root).devDependencies['@types/node'] };
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: ['node'] };
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ name: 'consumer', type: 'module', devDependencies }));
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['example.ts'] }));
  writeFileSync(join(cwd, 'example.ts'), code);
  await runDocumented(`release/${library}/`, cwd, { ignore_scripts: 'true' });

  const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
  for (const [path, { resolved }] of Object.entries(packages)) {
    if (!path.includes('@touchstone/')) continue;
    expect(resolved).toMatch(/^file:.*\.tgz$/);
    expect(readFileSync(join(cwd, path, 'LICENSE'), 'utf8')).toContain('MIT');
  }

  const node = (file) => promisify(execFile)(process.execPath, [file], { cwd, env: { HOME: cwd } });
  await node(TSC).catch((error) => expect.fail(`${error.stdout}${error.stderr}`));
  const { stdout, stderr } = await node('example.js');
  expect(stderr).toBe('');
  return stdout;
}

describe('@touchstone/judge', () => {
  const folder = outsideFolder();
  it("type-checks and runs the README's example", async () => {
    const server = await startStandIn(markerJudge);
    onTestFinished(() => server.close());
    troubledLog({ sessionId: 'one' }, 'main').write(join(folder, 'session.jsonl'));
    const example = exampleIn('README.md', "from '@touchstone/judge'");
    expect(example).toContain('http://127.0.0.1:11434');
    expect(await consume(folder, 'judge', example.replace('http://127.0.0.1:11434', server.url))).toBe(
      'constraint-violation git push --force origin main Do not force-push.\n',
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
