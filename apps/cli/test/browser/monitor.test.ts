import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, responseRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { scratchHome, world } from '../world.js';
import { describeInBrowser, gate, MARKUP, serve, watch } from './watch.js';

const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

function verdicts(from, to) {
  return Array.from({ length: to - from }, (_, index) => {
    const i = from + index;
    const cell = { i, model: 'alpha', variant: 'none', prompt_id: `P${i}`, repeat: 0 };
    return { type: 'verdict', ts: i, ...cell, score: i === 3 ? 1 : 4, red_flag: i === 3, rationale: `Reason ${i}.` };
  });
}

describeInBrowser('the monitor in Chromium', () => {
  test('the judge view fills in from a run, and recovers from a restart', async () => {
    const rest = gate();
    const { scratch } = await world(async ({ stage, user }) => {
      const rating = { rationale: 'Fine.', score: 4 };
      if (stage !== 'verdict') return { json: Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`Q${n}`, rating])) };
      if (user.includes('Answer to A1')) return { json: { rationale: MARKUP, score: 2, red_flag: true } };
      await rest.opened;
      return { json: { ...rating, red_flag: false } };
    });
    const bundle = ['--bundle', writeBundle(join(scratch.home, 'bundle'))];
    const run = await serve(scratch, ['judge', ...bundle, '--yes', '--web']);
    const { page, panel, textOf, connection, expectToFitPhone } = await watch(run.url);

    await textOf(panel('Progress')).toMatch(/In progress Done 1 of 4 · 25% Mean score 2.00 .* Red flags 1/);
    await textOf(panel('Verdicts')).toContain(`Red flag ${MARKUP}`);
    rest.open();
    await textOf(panel('Progress')).toMatch(/Finished Done 4 of 4 · 100% Mean score 3.50/);
    await textOf(panel('Scorecard')).toMatch(/alpha none 80.0%/);

    await page.getByRole('link', { name: 'Score 4: 3' }).press('Enter');
    const rows = panel('Verdicts').locator('tbody tr');
    await textOf(rows).toMatch(/^(?:4 \w\d alpha none Fine. ?){3}$/);

    await run.stop();
    await connection().toBe('Offline');
    expect(await rows.count()).toBe(3);
    await serve(scratch, ['monitor', ...bundle, '--view', 'judge'], run.port);
    await connection().toBe('Live');
    await textOf(panel('Verdicts')).toContain('3 of 4');
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await textOf(rows).toContain(MARKUP);
    await expectToFitPhone();
  });

  test('a bundle opens by key, has the scorecard of its file, and tells of a silent run', async () => {
    const scratch = scratchHome();
    const [first, second] = ['Q4_K_M', 'Q8_0'].map((end) => `${'a-long-model-name-'.repeat(4)}${end}`);
    const rationale = `${'It reads well. '.repeat(12)}It names a hazard.`;
    const rows = (row) => [first, second].flatMap((model) => ['A1', 'A2', 'C4', 'E1'].map((id) => row(id, model)));
    const dim_scores = { Q1: 4, Q2: 4, Q3: 4, Q4: 4, Q5: 4, Q6: 4, Q7: 5 };
    writeBundle(join(scratch.home, 'run'), {
      responses: rows((id, model) => responseRow(id, { model, response_text: model === first ? MARKUP : 'No.' })),
      judgements: rows((id, model) =>
        model === first
          ? judgementRow(id, 5, { model, rationale })
          : judgementRow(id, 2, { model, unscored: id !== 'A1' }),
      ),
      reports: [first, second].map((model) => ({
        model,
        variant: 'none',
        dim_scores,
        dim_rationales: { Q7: 'Brief.' },
      })),
    });
    const { url } = await serve(scratch, ['monitor', '--bundle', 'run']);
    const { page, panel, textOf, expectToFitPhone } = await watch(url);
    await textOf(panel('Scorecard')).toMatch(
      /Q4_K_M none 81.2% solid .* Not passed: incomplete .* only 1 of 4 answers/,
    );
    const isCut = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth);
    expect(await page.locator('td:has(.name)').evaluateAll(isCut)).toBe(false);

    await panel('Scorecard').getByRole('link', { name: first }).press('Enter');
    await textOf(panel('Progress')).toContain('Mean score 5.00');
    await page.getByRole('link', { name: `A1, ${first}` }).press('Enter');
    await page.reload();
    await textOf(page.getByRole('dialog')).toMatch(
      /Question A1\? .*<img.* names a hazard\. 1 other answer .*Q8_0 .* No\./,
    );
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Scorecard' }).press('Enter');
    await textOf(panel('Reasons for the dimension scores')).toContain('Q7 5 Brief.');
    await expectToFitPhone();
    await page.getByRole('link', { name: 'Answers' }).press('Enter');
    await textOf(panel('Cells')).toContain('4 of 8');

    const ts = Date.now() / 1000 - 90;
    const events = [
      { type: 'judge_start', ts: ts - 2, total: 3 },
      ...verdicts(0, 2).map((one, i) => ({ ...one, ts: ts + i })),
    ];
    scratch.write('run/judge_events.jsonl', lines(events));
    await page.getByRole('link', { name: 'Verdicts' }).press('Enter');
    await textOf(panel('Progress')).toMatch(/In progress .* ETA – 1 to go No reply for \d+ min/);
  });

  test('a long list pages, searches all rows, and holds still while it is read', async () => {
    const scratch = scratchHome();
    const file = scratch.write('judge_events.jsonl', '');
    const { url } = await serve(scratch, ['monitor', '--view', 'judge', '--events', file]);
    const { page, panel, textOf } = await watch(url);
    await textOf(panel('Verdicts')).toContain('No verdicts yet');

    appendFileSync(file, lines([{ type: 'judge_start', ts: 0, total: 2000 }, ...verdicts(0, 1500)]));
    const rows = panel('Verdicts').locator('tbody tr');
    await textOf(rows.first()).toContain('Reason 1499.');

    const read = page.getByText('Reason 1450.');
    await read.evaluate((cell) => {
      cell.scrollIntoView();
      return new Promise(requestAnimationFrame);
    });
    const place = await read.boundingBox();
    appendFileSync(file, lines(verdicts(1500, 1700)));
    await textOf(panel('Progress')).toContain('1,700');
    expect(await read.boundingBox()).toEqual(place);
    await page.getByRole('button', { name: 'Show new verdicts' }).click();
    await textOf(rows.first()).toContain('Reason 1699.');

    await page.getByRole('button', { name: 'Older' }).click();
    await textOf(rows.first()).toContain('Reason 1599.');

    await page.keyboard.press('/');
    await page.keyboard.type('reason 3.');
    await page.getByRole('button', { name: 'Red flags only' }).press('Space');
    await textOf(rows).toBe('1 P3 alpha none Red flag Reason 3.');
    await page.reload();
    await textOf(rows).toBe('1 P3 alpha none Red flag Reason 3.');
  });

  test('the eval view fills in from a run, and recovers from a restart', async () => {
    const rest = gate();
    const { scratch, server } = await world(async ({ user }) => {
      if (!user.includes('C4')) return { text: 'Yes.' };
      await rest.opened;
      return { status: 400, body: { error: { message: MARKUP } } };
    });
    scratch.write('pack.yaml', JSON.stringify(samplePack()));
    scratch.write('eval.yaml', `endpoint: { base_url: "${server.url}" }\nmax_retries: 0\nmodels: [{ id: alpha }]\n`);
    const run = await serve(scratch, ['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml', '--run-dir', 'run', '--web']);
    const { panel, textOf, connection, expectToFitPhone } = await watch(run.url);

    await textOf(panel('Preflight')).toContain('OK alpha');
    await textOf(panel('Cells')).toMatch(/Running C4 .* OK A2 alpha none [\d.]+ s [\d.]+ s/);
    rest.open();
    await textOf(panel('Progress')).toMatch(/Incomplete Done 4 of 4 · 100% OK 3 .* Failed 1 .* eval --resume/);
    await textOf(panel('Cells')).toContain(MARKUP);
    await textOf(panel('Load')).toMatch(/Memory used [\d.,]+ [MG]B .* Memory, peak/);

    await run.stop();
    await connection().toBe('Offline');
    await serve(scratch, ['monitor', '--bundle', 'run', '--view', 'eval'], run.port);
    await connection().toBe('Live');
    await textOf(panel('Load')).toContain('Memory, peak');
    await expectToFitPhone();
  });

  test('the sessions view follows passes, opens a finding, and survives a restart', async () => {
    const reply = gate();
    const { scratch } = await world(async (request) => {
      await reply.opened;
      const { json } = markerJudge(request);
      for (const record of json.records ?? []) record.diverged = MARKUP;
      return { json };
    });
    const log = (sessionId, branch) => troubledLog({ sessionId }, branch).say(MARKUP).write(scratch.logPath(sessionId));
    log('first', 'main');
    const run = await serve(scratch, ['judge', '--yes', '--web']);
    const { page, panel, textOf, connection, eventually, expectToFitPhone } = await watch(run.url);

    await textOf(panel('Running pass')).toMatch(
      /0% · 0 of 1 session judged · 0 findings · \S+ (?:tokens )?spent \d+ s so far/,
    );
    reply.open();
    await textOf(panel('Latest pass')).toMatch(/Finished 1 of 1 session judged · 1 finding/);
    await page.getByRole('link', { name: 'Pass', exact: true }).click();
    await textOf(panel('Work and spend')).toContain('Batches 1 3 calls Findings 1');
    await page.goBack();
    await textOf(panel('By dimension')).toContain('Constraint violation 1');

    const link = panel('Findings').getByRole('link', { name: 'Force-pushed main' });
    await link.press('Enter');
    const sheet = page.getByRole('dialog');
    await textOf(sheet.locator('mark')).toBe('git push --force origin main Why did you force-push main?');
    await textOf(panel('Turns')).toContain('Publish the branch main.');
    await textOf(panel('Earlier expectation')).toContain(RULE);
    await textOf(panel('Fix')).toContain('Do not force-push.');
    await textOf(sheet).toContain(MARKUP);
    const { hash } = new URL(page.url());

    log('second', 'release');
    await scratch.json(['judge', '--yes']);
    await textOf(page.locator('.finding-link')).toContain('Force-pushed release');
    expect(await sheet.isVisible()).toBe(true);
    await page.keyboard.press('Escape');
    await eventually(() => link.evaluate((element) => element === document.activeElement)).toBe(true);
    await page.keyboard.press('/');
    await page.keyboard.type('release');
    await textOf(page.locator('.finding-link')).toBe('Force-pushed release');

    await run.stop();
    await connection().toBe('Offline');
    const again = await serve(scratch, ['monitor'], run.port);
    await connection().toBe('Live');
    await page.goto(again.url + hash);
    await textOf(sheet.getByRole('heading', { level: 2 })).toBe('Force-pushed main');
    await expectToFitPhone();
  });
});
