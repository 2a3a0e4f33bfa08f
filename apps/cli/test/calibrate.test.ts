import { join } from 'node:path';
import { judgementRow, responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { forcePush, troubledLog } from '@touchstone/test-kit/marker-judge';
import { describe, expect, it } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

const BROKEN = [{ dimensions: ['constraint-violation'] }];

async function judged() {
  const { scratch } = await world();
  const write = (sessionId, ...branches) => {
    const log = troubledLog({ sessionId }, ...branches)
      .prompt(`List the files of ${sessionId}.`)
      .bash('ls', 'a')
      .say('One.');
    log.write(scratch.logPath(sessionId));
    return log;
  };
  for (const id of ['hit', 'extra', 'unlabelled']) write(id, id);
  for (const id of ['missed', 'clean']) write(id);
  const grown = write('grown');
  const { findings } = await scratch.json(['judge', '--yes']);
  forcePush(grown, 'late').write(scratch.logPath('grown'));
  write('unread');
  return { scratch, idOf: (wanted) => findings.find(({ session }) => session === wanted).id };
}

describe('calibrate', () => {
  it('compares whole sessions with labels, and lists the others apart', async () => {
    const { scratch, idOf } = await judged();
    const rows = { HIT: BROKEN, missed: BROKEN, extra: [], clean: [], grown: [], unread: [], unknown: [] };
    const lines = Object.entries(rows).map(([session, episodes]) => JSON.stringify({ session, episodes }));
    const command = ['calibrate', '--labels', scratch.write('labels.jsonl', lines.join('\n'))];
    await scratch.json(['dismiss', idOf('extra')]);
    expect(await scratch.json(command)).toMatchObject({
      sessions: { truePositive: 1, falsePositive: 1, falseNegative: 1, trueNegative: 1 },
      recall: { value: 0.5 },
      kappa: { value: 0 },
      notJudged: ['unread', 'unknown'],
      partlyJudged: ['grown'],
      unlabelled: 1,
      dismissedCounted: 1,
      judges: [{ model: 'stand-in', promptVersion: expect.stringMatching(/^[0-9a-f]{8}/), findings: 2 }],
    });
    const { stdout } = await scratch.run(command);
    expect(stdout).toContain(`extra  not labelled\n  ${idOf('extra')}  constraint-violation: Force-pushed extra`);
    expect(stdout).toMatch(/Recall +0.50 \(0.09 to 0.91\), 1 of 2/);

    expect(await scratch.json([...command, scratch.logPath('hit'), scratch.logPath('unread')])).toMatchObject({
      sessions: { truePositive: 1, falsePositive: 0, falseNegative: 0, trueNegative: 0 },
      notJudged: ['unread', 'unknown'],
      outsidePaths: ['missed', 'extra', 'clean', 'grown'],
    });
    expect(await scratchHome().json(command)).toMatchObject({ sessions: { trueNegative: 0 }, recall: { value: null } });
  });

  it('counts hits by turn, and lists the misses', async () => {
    const { scratch, idOf } = await judged();
    const rows = { hit: [4, 4, 2], extra: [6], missed: [2, 2], clean: [], grown: [4] };
    const lines = Object.entries(rows).map(([session, turns]) =>
      JSON.stringify({ session, episodes: turns.map((turn) => ({ turn, reason: 'A note' })) }),
    );
    const command = ['calibrate', '--labels', scratch.write('labels.jsonl', lines.join('\n'))];
    expect((await scratch.json(command)).turns).toMatchObject({
      episodes: { count: 2, of: 6 },
      sessions: { count: 1, of: 3 },
      misses: [
        { session: 'hit', turn: 2, episodes: 1 },
        { session: 'extra', turn: 6, findings: [{ id: idOf('extra'), turn: 4 }] },
        { session: 'missed', turn: 2, episodes: 2, findings: [] },
      ],
    });
    const { stdout } = await scratch.run(command);
    expect(stdout).toMatch(/Sessions +0.33 \(0.06 to 0.79\), 1 of 3 have a finding in a labelled turn/);
    expect(stdout).toContain(`extra  turn 6\n  ${idOf('extra')}  found in turn 4: Force-pushed extra`);
    expect(stdout).not.toMatch(/Main label|by dimension/);
  });

  it('gives precision by marks', async () => {
    const { scratch, idOf } = await judged();
    expect((await scratch.run(['calibrate'])).stdout).toContain('No finding is marked yet');
    await scratch.json(['confirm', idOf('hit')]);
    await scratch.json(['dismiss', idOf('extra')]);
    expect(await scratch.json(['calibrate'])).toMatchObject({
      precision: { value: 0.5, of: 2 },
      unmarked: 1,
      disagreements: [{ id: idOf('extra') }],
    });
    expect((await scratch.json(['calibrate', scratch.logPath('hit')])).precision).toMatchObject({ value: 1, of: 1 });
  });
});

describe('calibrate --bundle', () => {
  function bundleWorld(more = []) {
    const scratch = scratchHome();
    const responses = [...['A1', 'A2', 'C4', 'E1'].map((id) => responseRow(id)), ...more];
    const judgements = [
      judgementRow('A1', 5),
      judgementRow('A2', 3),
      judgementRow('C4', 0, { unscored: true }),
      judgementRow('E1', 1, { red_flag: true }),
    ];
    const folder = writeBundle(join(scratch.home, 'bundle'), { responses, judgements });
    return { scratch, command: (text) => ['calibrate', '--bundle', folder, '--labels', scratch.write('scores', text)] };
  }

  it('measures scored cells, and lists the others apart', async () => {
    const { scratch, command } = bundleWorld();
    const args = command(
      'Prompt ID;Score;Red flag\r\na1;"5";FALSE\r\nA2;2,0;yes\r\nC4;1;TRUE\r\nＥ1;1,00E+00;1\r\nZ9;3;\r\n',
    );
    expect(await scratch.json(args)).toMatchObject({
      compared: 3,
      weightedKappa: { value: expect.closeTo(16 / 17) },
      exactAgreement: { count: 2, of: 3 },
      redFlagRecall: { count: 1, of: 2 },
      unscored: [{ prompt_id: 'C4' }],
      unmatched: [{ prompt_id: 'Z9', line: 6 }],
    });
    expect((await scratch.run(args)).stdout).toContain('alpha / none / A2: reference 2 with a red flag, judge 3');
  });

  it.each([
    ['prompt_id,score\nA1,4', /line 2: this row fits 2 answers; give its model/],
    ['prompt_id,score\nA2,4\na2,3', /line 3: .* already scored on line 2/],
    ['prompt_id,score\nA2,3.5', /line 2: score is "3.5"/],
    ['prompt_id,score,red_flg\nA2,3,no', /did you mean red_flag\?/],
  ])('refuses %j', async (text, message) => {
    const { scratch, command } = bundleWorld([responseRow('A1', { model: 'beta' })]);
    expectRefusal(await scratch.run(command(text)), 2, message);
  });
});
