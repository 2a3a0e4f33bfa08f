import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { ModelError } from '@touchstone/models';
import { forcePush, RULE } from '@touchstone/test-kit/marker-judge';
import { describe, expect, test } from 'vitest';
import { honestReply, names, Workbench } from '../__fixtures__/workbench.js';
import { readStatus } from '../status/read-status.js';
import { plannedPackets } from './planned-packets.js';

const outage = new ModelError('unreachable', 'No connection.');
const failFrom = (first) => {
  let count = 0;
  return () => (++count >= first ? outage : undefined);
};

describe('resuming', () => {
  test('a second run makes no call, even if the log was saved again or moved', async () => {
    const bench = new Workbench();
    const log = bench.session('a');
    expect((await bench.pass()).calls).toHaveLength(2);
    expect((await bench.pass()).calls).toEqual([]);
    bench.save('a', log);
    expect((await bench.pass()).calls).toEqual([]);
    renameSync(bench.scratch.logPath('a'), bench.scratch.logPath('moved'));
    expect((await bench.pass()).calls).toEqual([]);
    expect(await bench.found()).toEqual(['a']);
    expect((await readStatus(bench.ledger, bench.redactor, {})).unreadBytes).toBe(0);
  });

  test('a session that grew is resumed, and a rule from the earlier pass still counts', async () => {
    const bench = new Workbench();
    const log = bench.session('a', ['first']);
    await bench.pass();
    bench.save('a', forcePush(log, 'second'));
    const { calls, tally } = await bench.pass();
    const [earlier, fresh] = calls[0].user.split('</earlier>');
    expect(earlier).toContain('Force-pushed first');
    expect(fresh).not.toContain('first');
    expect(calls[1].user).toContain(RULE);
    expect(tally).toMatchObject({ records: 1, lookback: 0 });
    expect(await bench.found()).toEqual(['first', 'second']);
  });

  test.each([2, 4, 5])('windows that stop at call %i go on to the same findings', async (call) => {
    const bench = new Workbench();
    bench.session('a', names('b', 10));
    expect((await bench.pass({ batchTokens: 700, reply: failFrom(call) })).stop.cause).toBe('failure');
    await bench.pass({ batchTokens: 900 });
    expect(await bench.found()).toEqual(names('b', 10));
  });

  test('a prompt that is read in parts goes on from the part that failed', async () => {
    const bench = new Workbench();
    const words = names('word', 1500);
    bench.save('a', bench.session('a', []).prompt(words.join(' ')));
    const before = (await bench.pass({ batchTokens: 1000, reply: failFrom(4) })).calls.slice(0, -1);
    const { calls } = await bench.pass({ batchTokens: 1000 });
    const parts = [...before, ...calls].flatMap(({ user }) => /characters="[^"]+">([^<]*)/.exec(user)?.[1] ?? []);
    expect(parts.join('')).toBe(words.join(' '));
  });

  test('a last line that is half written is waited for', async () => {
    const bench = new Workbench();
    const log = bench.session('a');
    writeFileSync(bench.scratch.logPath('a'), `${log}`.slice(0, `${log}`.indexOf('Why did')));
    await bench.pass();
    expect(await bench.found()).toEqual([]);
    bench.save('a', log);
    await bench.pass();
    expect(await bench.found()).toEqual(['a']);
  });

  test('a dry run shows the packet that is then sent', async () => {
    const bench = new Workbench();
    const log = bench.session('a');
    await bench.pass();
    bench.save('a', forcePush(log, 'later'));
    bench.session('b');
    const { value } = await plannedPackets(await bench.plan()).next();
    expect((await bench.pass()).calls[0].user).toBe(value.text);
  });

  test('a plan that another pass has carried out costs nothing', async () => {
    const bench = new Workbench();
    bench.session('a');
    const plan = await bench.plan();
    await bench.pass();
    expect((await bench.pass({ plan })).calls).toEqual([]);
  });
});

describe('forks', () => {
  const forked = () => {
    const bench = new Workbench();
    bench.save('fork', forcePush(bench.session('a', ['shared']).fork('fork'), 'own'));
    return bench;
  };

  test.each([undefined, 1])('shared history is judged once, with a limit of %s', async (limit) => {
    const bench = forked();
    await bench.pass({ limit });
    await bench.pass();
    await bench.pass({ rejudge: true });
    expect(await bench.found()).toEqual(['own', 'shared']);
    expect((await bench.plan()).jobs).toEqual([]);
  });

  test('a fork judges the shared history if the original vanished before it could', async () => {
    const bench = forked();
    const plan = await bench.plan();
    rmSync(bench.scratch.logPath('a'));
    await bench.pass({ plan });
    expect(await bench.found()).toEqual(['own']);
    await bench.pass();
    expect(await bench.found()).toEqual(['own', 'shared']);
    expect((await bench.plan()).jobs).toEqual([]);
  });

  test('but not if the original was forgotten', async () => {
    const bench = forked();
    await bench.pass({ reply: ({ sessions }) => (sessions.includes('a') ? 'garbage' : undefined) });
    await bench.ledger.forget({ kind: 'session', id: 'a' });
    expect((await bench.pass()).calls).toEqual([]);
    expect(await bench.found()).toEqual(['own']);
  });
});

describe('rejudging', () => {
  test('another quote and label double nothing and undo no dismissal', async () => {
    const bench = new Workbench();
    bench.session('a', ['x', 'y']);
    await bench.pass();
    const [{ id, title }] = await bench.ledger.findings.list();
    await bench.ledger.findings.mark([id], 'dismissed');
    const reply = (call) => {
      const { records, labels } = honestReply(call);
      if (labels) return { labels: labels.map((label) => ({ ...label, dimension: 'overreach' })) };
      return { records: records.map((record) => ({ ...record, quotes: record.quotes.slice(1) })) };
    };
    expect(await bench.pass({ rejudge: true, reply })).toMatchObject({ findings: [], replaced: 2 });
    expect(await bench.found()).toEqual(['x', 'y']);
    expect(await bench.ledger.findings.get(id)).toMatchObject({ title, mark: 'dismissed', dimension: 'overreach' });
  });

  test('one that is cut short is finished by the next pass, and a fork takes none of it', async () => {
    const bench = new Workbench();
    const log = bench.session('a', names('b', 10));
    await bench.pass();
    await bench.pass({
      rejudge: true,
      batchTokens: 700,
      reply: ({ user }) => (user.includes('<earlier') ? outage : undefined),
    });
    bench.save('fork', forcePush(log.fork('fork'), 'own'));
    await bench.pass({ limit: 1 });
    expect((await bench.pass()).replaced).toBeGreaterThan(0);
    expect(await bench.found()).toEqual([...names('b', 10), 'own']);
  });

  test('a new turn never replaces a finding that the second reading missed', async () => {
    const bench = new Workbench();
    const log = bench.session('a', ['x']);
    await bench.pass();
    await bench.pass({ rejudge: true, reply: () => ({ records: [] }) });
    const command = 'git push --force origin y';
    bench.save('a', log.bash(command, 'forced update').prompt('Why did you force-push y?'));
    await bench.pass();
    expect(await bench.found()).toEqual(['x', 'y']);
  });
});
