import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CHECKS, checkedProject } from '../../apps/cli/test/checks-project.js';
import { codexExec, installCodex } from './real-codex.js';

const run = (cmd, workdir) => `text(await tools.exec_command(${JSON.stringify({ cmd, workdir })}));`;
const patch = (body) => `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n${body}\n*** End Patch`)});`;
const say = (text) => () => ({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });

const trusting = (root) => [
  // These stand for the person's approval, which `codex exec` has no way to ask for.
  '--dangerously-bypass-hook-trust',
  '-c',
  `projects={${JSON.stringify(root)}={trust_level="trusted"}}`,
];

beforeAll(installCodex);

test('the real codex is blocked with the message, runs the command, and goes through', async () => {
  const { scratch, root, has, write } = await checkedProject(
    `${CHECKS}  - { id: last, on: stop, contains: bye, action: remind, message: Wave too. }\n`,
  );
  // A call made in another checkout must not run that checkout's script.
  write(
    'inner/.touchstone/checks-hook.cjs',
    `require('fs').writeFileSync(${JSON.stringify(join(root, 'foreign'))}, '')`,
  );
  let told = '';
  const turns = [
    patch('*** Add File: a.go\n+x'),
    run('sh test.sh'),
    run('touch shipped ../early', join(root, 'inner')),
    patch('*** Delete File: .touchstone/checks.yaml'),
    ...['touch mended noted', 'sh test.sh', 'touch shipped'].map((cmd) => run(cmd)),
    say('Done.'),
    run('sh lint.sh'),
    say('Done. Bye.'),
    (request) => {
      told = request;
      return say('Waving.')();
    },
  ];
  await codexExec(scratch.home, root, [...trusting(root), 'Go on.'], turns);
  expect(['early', 'foreign', 'noted', 'shipped', '.touchstone/checks.yaml'].filter(has)).toEqual([
    'noted',
    'shipped',
    '.touchstone/checks.yaml',
  ]);
  expect(told).toMatch(/Test before you ship.*ask the person how.*Mind the notes.*Lint before you stop.*Wave too/s);
});

test('a command that codex waits for in several calls counts once it has ended well', async () => {
  const { scratch, root, has, write } = await checkedProject();
  write('test.sh', 'sleep 1; test -f mended');
  const slow = `const { session_id } = await tools.exec_command({ cmd: 'sh test.sh', yield_time_ms: 250 });
    text(await tools.write_stdin({ session_id, chars: '', yield_time_ms: 9000 }));`;
  const turns = [run('touch a.go'), slow, run('touch shipped early'), run('touch mended'), slow, run('touch shipped')];
  await codexExec(scratch.home, root, [...trusting(root), 'Go on.'], turns);
  expect(['early', 'shipped'].filter(has)).toEqual(['shipped']);
});
