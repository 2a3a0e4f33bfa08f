import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { cliPath } from '@touchstone/test-kit/scratch';
import { describe, expect, it } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

describe('bad input', () => {
  it.each([
    [['scan', 'nowhere'], /nowhere/],
    [['judge', '--yes', 'nowhere'], /nowhere/],
    [['judge', '--judge-config', 'absent.yaml'], /absent\.yaml/],
    [['judge', '--limit', '0'], /whole number/],
    [['judge', '--since', '2026-02-30'], /Give a date/],
    [['findings', '--dimension', 'rudeness'], /use one of constraint-violation/],
    [['show', 'abcdef'], /no finding "abcdef"/],
    [['juge'], /Did you mean judge/],
  ])('%j is wrong usage', async (args, says) => {
    expectRefusal(await scratchHome().run(args), 2, says);
  });

  it('names the line of a misspelt key', async () => {
    const scratch = scratchHome();
    const config = scratch.write('judge.yaml', 'model: small\nmax_retires: 2\n');
    expectRefusal(await scratch.run(['judge', '--judge-config', config]), 2, /judge\.yaml:2.*max_retries/s);
  });

  it('says how to get a missing claude', async () => {
    const scratch = scratchHome();
    troubledLog({ sessionId: 'one' }, 'main').write(scratch.logPath('one'));
    const env = { PATH: scratch.home };
    expectRefusal(await scratch.run(['judge', '--yes'], { env }), 1, /claude.*install/is);
    const doctor = await scratch.run(['doctor', '--json'], { env });
    expect(doctor.code).toBe(1);
    expect(JSON.parse(doctor.stdout).checks).toContainEqual(expect.objectContaining({ name: 'model', status: 'fail' }));
  });

  it('tries a refused key once, and leaves the log unread', async () => {
    const { scratch, server } = await world(() => ({ status: 401 }), { max_retries: 3 });
    troubledLog({ sessionId: 'one' }, 'main').write(scratch.logPath('one'));
    expectRefusal(await scratch.run(['judge', '--yes']), 1, /api_key/);
    expect(server.requests).toHaveLength(1);
    expect((await scratch.json(['status'])).unreadBytes).toBeGreaterThan(0);
  });

  it('judges round a bad line, and counts it', async () => {
    const { scratch } = await world();
    const log = scratch.write('one.jsonl', `${troubledLog({ sessionId: 'one' }, 'main')}`.replace('\n', '\n{"torn\n'));
    const { code, stdout, stderr } = await scratch.run(['judge', '--yes', log]);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Force-pushed main')]);
    expect(stderr).toMatch(/Skipped 1 line of .*one\.jsonl/);
  });

  it('passes a sound set-up', async () => {
    const { scratch, server } = await world();
    expect(await scratch.json(['doctor'])).toMatchObject({ ok: true });
    expect(server.requests).toEqual([]);
  });
});

it.skipIf(!existsSync('/dev/full'))('output to a full disk is a failure that says so', () => {
  const shell = ['-c', '"$0" "$1" findings --json > /dev/full', process.execPath, cliPath];
  const { status, stderr } = spawnSync('sh', shell, { env: scratchHome().env, encoding: 'utf8' });
  expectRefusal({ code: status, stderr }, 1, /output could not be written \(ENOSPC\)/);
});
