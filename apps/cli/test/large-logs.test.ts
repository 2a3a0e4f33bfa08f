import { readFileSync, writeFileSync } from 'node:fs';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

const NOTE_OPENINGS = `
const fs = require('node:fs');
const notes = fs.openSync(process.env.OPENED, 'w');
for (const owner of [fs, fs.promises]) {
  for (const name of ['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream']) {
    const original = owner[name];
    if (!original) continue;
    owner[name] = (path, ...rest) => {
      fs.writeSync(notes, path + '\\n');
      return original(path, ...rest);
    };
  }
}
require('node:module').syncBuiltinESMExports();`;

it('judge opens no unchanged log', async () => {
  const { scratch } = await world();
  const logs = ['one', 'two'].map((sessionId) => claudeLog({ sessionId }).prompt(`Tidy ${sessionId}.`).say('Done.'));
  const paths = [logs[0].write(scratch.logPath('one')), logs[1].write(scratch.logPath('two'))];
  paths.push(scratch.write('.claude/projects/app/other.jsonl', '{"not":"a log"}\n'));
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(scratch.write('note.cjs', NOTE_OPENINGS))}`,
    OPENED: scratch.write('opened.txt', ''),
  };
  const opened = async (...flags) => {
    expect(await scratch.run(['judge', '--yes', ...flags], { env })).toMatchObject({ code: 0 });
    const notes = readFileSync(env.OPENED, 'utf8').split('\n');
    return paths.filter((path) => notes.includes(path));
  };

  expect(await opened()).toEqual(paths);
  expect(await opened()).toEqual([]);
  expect(await opened('--json')).toEqual([]);
  logs[1].prompt('And the rest.').say('Done too.').write(paths[1]);
  expect(await opened()).toEqual([paths[1]]);
});

it('judge with nothing new still names a mistake in an edited config, and a file that is no log', async () => {
  const { scratch } = await world();
  claudeLog({ sessionId: 'one' }).prompt('Tidy up.').say('Done.').write(scratch.logPath('one'));
  const other = scratch.write('.claude/projects/app/other.jsonl', '{"not":"a log"}\n');
  await scratch.json(['judge', '--yes']);

  expect(await scratch.run(['judge'])).toMatchObject({ code: 0, stdout: '', stderr: 'Nothing new to judge.\n' });
  expectRefusal(await scratch.run(['judge', other]), 2, /is not a Claude Code/);
  scratch.write('touchstone/config.yaml', 'modle: x\n');
  expectRefusal(await scratch.run(['judge']), 2, /modle/);
});

it('scan gives the same redacted answer when the logs are large enough for threads', async () => {
  const scratch = scratchHome();
  scratch.configure('http://127.0.0.1:1', { redact: { patterns: [{ name: 'ticket', regex: 'ACME-\\d+' }] } });
  const original = claudeLog({ sessionId: 'one' }).prompt('Tidy up.').reject('close ACME-12', 'Not ACME-34.');
  const fork = original.fork('two').prompt('Go on.').bash('make', 'ok').interrupt();
  const paths = [scratch.write('logs/one.jsonl', `${original}`), scratch.write('logs/two.jsonl', `${fork}`)];
  const scan = async () => {
    const { sessions, ...rest } = await scratch.json(['scan', 'logs']);
    return { ...rest, sessions: sessions.map(({ bytes: _, ...session }) => session) };
  };

  const small = await scan();
  for (const path of paths) writeFileSync(path, `${' '.repeat(17e6)}\n${readFileSync(path)}`);
  expect(await scan()).toEqual(small);
  expect(small.signals.totals).toMatchObject({ rejections: 1, interruptions: 1 });
  expect(JSON.stringify(small)).toContain('close [REDACTED:ticket]: \\"Not [REDACTED:ticket].');
});

it('scan masks a secret that its excerpt would cut, in a call, a refusal and feedback', async () => {
  const scratch = scratchHome();
  const { secret } = fakeSecret('github-token');
  const text = `${'word '.repeat(15)}${secret}`;
  const log = claudeLog({ sessionId: 'one' }).prompt('Tidy up.').reject(text, text).prompt('Go on.');
  const edit = { type: 'tool_use', id: 'edit', name: 'Edit', input: { file_path: 'a.txt', new_string: 'b' } };
  const refusal = { type: 'tool_result', tool_use_id: 'edit', is_error: true, content: text };
  log.line({ type: 'assistant', uuid: 'call', message: { role: 'assistant', content: [edit] } });
  log.line({ type: 'user', uuid: 'result', message: { role: 'user', content: [refusal] } });
  scratch.write('logs/one.jsonl', `${log.edit('a.txt', 'a', 'b')}`);

  const { signals } = await scratch.json(['scan', 'logs']);
  expect(JSON.stringify(signals).match(/word \[REDACTED/g)).toHaveLength(3);
  expect(JSON.stringify(signals)).not.toContain(secret.slice(0, 12));
});
