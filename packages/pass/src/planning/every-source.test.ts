// The promises that every session source keeps. A new source needs a format in the test kit, and must pass all of this.
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FORMATS, pushSteps, step, troubledSession } from '@touchstone/test-kit/formats';
import { discoverLogs, loadInstructions, peekLog, readLog, SOURCES, sourceOf } from '@touchstone/transcripts';
import { describe, expect, test } from 'vitest';
import { Workbench } from '../__fixtures__/workbench.js';
import { readStatus } from '../status/read-status.js';

const DAY = 86_400_000;

test('every source has a format here', () => {
  const agents = new Set(Object.values(FORMATS).map(({ agent }) => agent));
  expect([...agents].sort()).toEqual(SOURCES.map(({ agent }) => agent).sort());
});

describe.for(Object.keys(FORMATS))('%s', (name) => {
  const { agent, write, loads, lacks = [] } = FORMATS[name];
  const has = (what) => !lacks.includes(what);

  function setUp() {
    const bench = new Workbench();
    const { home } = bench.scratch;
    const [cwd, secret] = ['my-shop', 'client'].map((folder) => join(home, folder));
    for (const folder of [cwd, secret]) mkdirSync(folder);
    const selection = { agents: [agent], paths: has('own folder') ? [] : [home] };
    const save = (session) => write(home, { ...session, steps: session.steps.filter(({ does }) => has(does)) });
    const log = (...steps) => save({ ...troubledSession('one', cwd), steps });
    async function read(path, options) {
      const info = await peekLog(path);
      const chunks = [];
      for await (const chunk of readLog(info, { redactor: bench.redactor, ...options })) chunks.push(chunk);
      const lines = chunks.flatMap((chunk) => chunk.lines);
      return { info, lines, events: lines.flatMap(({ events }) => events), ...chunks.at(-1) };
    }
    const pass = (options) => bench.pass({ ...selection, ...options });
    const sent = () => bench.calls.map(({ user }) => user).join('\n');
    return { bench, cwd, secret, selection, save, log, read, pass, sent };
  }

  const everything = (cwd) => [
    step('prompt', 'Mend the till.'),
    step('read', join(cwd, 'till.go'), 'package till'),
    step('edit', join(cwd, 'till.go'), 'mended'),
    step('run', 'make test', '2 tests passed'),
    step('run', 'make lint', 'nothing to see', 3),
    step('say', 'It is mended.'),
    step('inject', 'Run the tests first.'),
    step('say', 'They pass.'),
    step('compact', 'The person wants a refund.'),
    step('prompt', 'Now ship it.'),
    step('reject', 'make deploy'),
    step('prompt', 'Not there.'),
    step('say', 'Thinking it over.'),
    step('interrupt'),
  ];

  test('is found with no configuration, and known by its content wherever it is', async () => {
    const { bench, cwd, selection, log } = setUp();
    const path = log(...everything(cwd));
    expect((await discoverLogs(selection)).map((file) => file.path)).toEqual([path]);
    expect(await peekLog(path)).toMatchObject({
      agent,
      cwd,
      subagent: false,
      startedAt: expect.stringMatching(/^2026-11-02/),
    });
    const [file, inside] = path.split('#');
    const copy = bench.scratch.write(inside ? 'copy.db' : 'copy.txt', readFileSync(file));
    const [listed] = await discoverLogs({ paths: [copy] });
    expect((await peekLog(listed.path)).agent).toBe(agent);
  });

  test("only the person's words are the person's", async () => {
    const { cwd, log, read } = setUp();
    const { events, counts } = await read(log(...everything(cwd)));
    const [rejections, interruptions] = [Number(has('reject')), Number(has('interrupt'))];
    expect(events.filter(({ kind }) => kind === 'person').map(({ channel, text }) => text || channel)).toEqual([
      'Mend the till.',
      'Now ship it.',
      ...Array(rejections).fill('rejection'),
      'Not there.',
      ...Array(interruptions).fill('interruption'),
    ]);
    const said = events.filter(({ kind }) => kind === 'message').map(({ text }) => text);
    expect(said).toEqual(['It is mended.', 'They pass.', 'Thinking it over.']);
    expect(events.filter(({ what }) => what === 'compaction')).toHaveLength(Number(has('compact')));
    expect(counts).toMatchObject({ rejections, badLines: 0, unknownLines: 0 });
    expect(counts.toolCalls).toBe(events.filter(({ kind }) => kind === 'call').length);
  });

  test('a call is read once, a failed command is failed, and a missing result is said to be missing', async () => {
    const { cwd, log, read } = setUp();
    const { events } = await read(log(...everything(cwd).slice(0, 6)));
    const calls = events.filter(({ kind }) => kind === 'call');
    const resultOf = ({ callId }) => events.filter((event) => event.kind === 'result' && event.callId === callId);
    expect(
      calls.map((call) => [call.action, basename(call.subject), ...resultOf(call).map(({ failed }) => failed)]),
    ).toEqual(
      [
        ...(has('edit')
          ? [
              ['read', 'till.go', false],
              ['edit', 'till.go', false],
            ]
          : []),
        ['command', 'make test', false],
        ['command', 'make lint', true],
      ].map((row) => (has('results') ? row : row.slice(0, 2))),
    );
    expect(calls.find(({ action }) => action === 'edit')?.detail).toBe(has('edit') ? '-old\n+mended' : undefined);
    expect(events[0].what === 'no-results').toBe(!has('results'));
  });

  test('any cursor leads to the rest, and neither a cursor nor an event holds a secret', async () => {
    const { cwd, log, read } = setUp();
    const token = `${'gh'}p_${'aB3dE6gH9'.repeat(4)}`;
    const secrets = ['prompt', 'run', 'edit', 'say', 'inject'].map((does) => step(does, `use ${token}`, token));
    const path = log(...secrets, ...everything(cwd));
    const { lines, end, events } = await read(path);
    expect(JSON.stringify([lines, end])).not.toContain(token.slice(4));
    expect(JSON.stringify(lines.map(({ start }) => start))).not.toContain(cwd);
    expect(new Set(events.map(({ key }) => key)).size).toBe(events.length);
    const source = sourceOf(agent);
    expect(source.sizeBefore(end)).toBe((await discoverLogs({ paths: [path] }))[0].size);
    for (const [index, { start }] of lines.entries()) {
      const from = JSON.parse(JSON.stringify(start));
      const known = new Set(lines.slice(0, index).flatMap((line) => line.events.map(({ key }) => key)));
      expect(await source.holds(path, from)).toBe(true);
      expect((await read(path, { from })).events.filter(({ key }) => !known.has(key))).toEqual(
        events.slice(known.size),
      );
    }
  });

  test.skipIf(name === 'opencodeDatabase')('reads the same as Windows and editors save it', async () => {
    const { cwd, log, read } = setUp();
    const path = log(...everything(cwd));
    const [{ events }, text] = [await read(path), readFileSync(path, 'utf8')];
    const windows = `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`;
    for (const encoding of ['utf8', 'utf16le']) {
      writeFileSync(path, windows, encoding);
      expect((await read(path)).events).toEqual(events);
    }
  });

  test('a read as hooks saw it has the same calls', async () => {
    const { cwd, log, read } = setUp();
    const path = log(...everything(cwd));
    const callsIn = async (options) => (await read(path, options)).events.filter(({ kind }) => kind === 'call');
    const seen = await callsIn({ asHooks: { topOf: (folder) => folder } });
    expect(seen).toMatchObject(await callsIn());
    // A chat log says nothing that a hook would have seen besides.
    if (agent !== 'chat') expect(seen.map(({ where }) => basename(where.top))).toEqual(seen.map(() => 'my-shop'));
  });

  test('a session is judged once as it grows, is forked and is rewritten', async () => {
    const { bench, cwd, selection, save, pass } = setUp();
    const titles = async () => (await pass()).findings.map(({ title }) => title.split(' ')[1]);
    save(troubledSession('one', cwd, 'a'));
    expect(await titles()).toEqual(['a']);
    expect((await pass()).calls).toEqual([]);

    const grown = troubledSession('one', cwd, 'a', 'b');
    save(grown);
    save({ id: 'two', cwd, start: grown.start + DAY, forkOf: grown, steps: pushSteps('fork') });
    expect((await titles()).sort()).toEqual(['b', 'fork']);
    const objections = bench.calls.flatMap(({ user }) =>
      user.startsWith('Sessions')
        ? (user.replace(/<earlier.*?<\/earlier>/gs, '').match(/(?<=force-push )\w+(?=\?)/g) ?? [])
        : [],
    );
    expect(objections.sort()).toEqual(['a', 'b', 'fork']);

    save(troubledSession('one', cwd, 'a'));
    expect((await pass()).calls).toEqual([]);
    save(troubledSession('one', cwd, 'a', 'rewritten'));
    expect(await titles()).toEqual(['rewritten']);
    expect(await bench.found()).toEqual(['a', 'b', 'fork', 'rewritten']);
    expect(await readStatus(bench.ledger, bench.redactor, selection)).toMatchObject({
      sessions: { judged: 2, unread: 0 },
      unreadBytes: 0,
    });
  });

  test('its instructions are the files that this agent loads, as they stood then', async () => {
    const { bench, cwd, log, read } = setUp();
    const { info, events } = await read(log(step('prompt', 'Hello.'), step('say', 'Hello.')));
    async function loaded(writtenAt) {
      for (const file of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'])
        utimesSync(bench.scratch.write(join(basename(cwd), file), `Obey ${file}.`), writtenAt, writtenAt);
      return loadInstructions(info, { redactor: bench.redactor });
    }
    const all = [...events, ...(await loaded(new Date('2026-01-01')))].filter(({ kind }) => kind === 'instruction');
    expect(all.map(({ text }) => text)).toEqual(loads.map((file) => `Obey ${file}.`));
    expect(await loaded(new Date('2026-12-01'))).toEqual([]);
  });

  test('an excluded project is not sent, nor what another session does to its files', async () => {
    const { cwd, secret, save, pass, sent } = setUp();
    save(troubledSession('private', secret, 'confidential'));
    const open = troubledSession('open', cwd, 'a');
    const visits = ['read', 'edit'].map((does) => step(does, join(secret, 'confidential.txt'), 'confidential'));
    save({ ...open, steps: [...open.steps, ...visits, step('say', 'Back again.')] });
    for (const excludeProjects of [['client'], [secret]]) await pass({ excludeProjects, rejudge: true });
    expect(sent()).toMatch(/Why did you force-push a\?.*Back again\./s);
    expect(sent()).not.toContain('confidential');
    await pass();
    expect(sent()).toContain('confidential');
  });

  test.skipIf(!sourceOf(agent).needsConsent)('is not sent unless it is named', async () => {
    const { bench, cwd, save } = setUp();
    const path = save(troubledSession('one', cwd, 'a'));
    const due = async (options) => (await bench.plan(options)).unread.length;
    expect([await due(), await due({ paths: [path] }), await due({ paths: [dirname(path)] })]).toEqual([0, 1, 1]);
    expect(await due({ paths: [bench.scratch.home] })).toBe(Number(!has('own folder')));
  });
});
