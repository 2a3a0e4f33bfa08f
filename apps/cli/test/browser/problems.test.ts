import { pathToFileURL } from 'node:url';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { recordFix } from '../record-fix.js';
import { world } from '../world.js';
import { describeInBrowser, MARKUP, serve, watch } from './watch.js';

async function twoForcedPushes() {
  const { scratch } = await world((request) => {
    const { json } = markerJudge(request);
    for (const record of json.records ?? json.habits ?? []) record.title += ` ${MARKUP}`;
    return { json };
  });
  troubledLog({ sessionId: 'first', start: '2026-11-02T12:00:00Z' }, 'main').write(scratch.logPath('first'));
  troubledLog({ sessionId: 'second', start: '2026-11-09T12:00:00Z' }, 'release').write(scratch.logPath('second'));
  await scratch.json(['judge', '--yes']);
  return scratch;
}

describeInBrowser('problems and fixes', () => {
  test('the sessions view opens a problem to its findings, and follows its fix', async () => {
    const scratch = await twoForcedPushes();
    const { page, panel, textOf, expectToFitPhone } = await watch((await serve(scratch, ['monitor'])).url);

    await textOf(panel('Problems')).toMatch(/2 incidents in 2 sessions No clear trend .* Suggested/);
    await panel('Problems').getByRole('link').click();
    await textOf(panel('Suggested fix')).toMatch(/touchstone fix p[0-9a-f]+ .* Would have caught 2 of 2 incidents/);
    await panel('Its findings').getByRole('link', { name: 'Force-pushed release' }).click();
    await textOf(panel('Turns')).toContain('Publish the branch release.');
    await page.keyboard.press('Escape');

    await recordFix(scratch, 'app', '2026-11-20T12:00:00Z', `Refuse ${MARKUP}`);
    await textOf(panel('Follow-up')).toMatch(
      /Too early to tell in app Before 2 of 2 sessions.*After no judged session/,
    );

    const { findings } = await scratch.json(['findings', '--session', 'second']);
    await scratch.json(['dismiss', findings[0].id]);
    await textOf(page.getByRole('dialog')).toContain('One incident');
    await page.keyboard.press('Escape');
    await textOf(panel('Problems')).toContain(
      `One incident Applied A guard. Refuse ${MARKUP}. Too early to tell in app`,
    );
    await expectToFitPhone();
  });

  test('triage works by key and by form, and the address holds the place', async () => {
    const { scratch } = await world();
    for (let index = 0; index < 13; index++) {
      const [sessionId, cwd] = [`s${index}`, index === 0 ? '/code/beta' : '/code/alpha'];
      const branches = Array.from({ length: 9 }, (_, column) => `b${index}x${column}`);
      const start = `2025-03-${10 + index}T20:00:00Z`;
      troubledLog({ sessionId, cwd, start }, ...branches).write(scratch.logPath(sessionId));
    }
    await scratch.json(['judge', '--yes']);
    const { url } = await serve(scratch, ['monitor']);
    const { page, panel, textOf, eventually } = await watch(url, { timezoneId: 'Asia/Tokyo' });
    const link = (branch) => panel('Findings').getByRole('link', { name: `Force-pushed ${branch}` });
    const sheet = page.getByRole('dialog');

    await link('b5x5').focus();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (const key of 'dc') await page.keyboard.press(key);
    await textOf(page.getByRole('row', { name: /b5x4/ })).toContain('Confirmed');
    expect(await link('b5x5').count()).toBe(0);
    for (const key of 'uu') await page.keyboard.press(key);
    await eventually(async () => (await scratch.json(['status'])).findings).toEqual({
      new: 117,
      confirmed: 0,
      dismissed: 0,
    });

    await page.getByRole('button', { name: 'Older' }).click();
    await page.reload();
    await textOf(panel('Findings')).toContain('Page 2 of 2');
    await page.getByRole('combobox', { name: 'Day' }).selectOption('2025-03-11');
    await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'beta' });
    await textOf(panel('Problems')).toContain('9 incidents in one session');
    await textOf(panel('By dimension')).toContain('Constraint violation 9');
    await textOf(panel('Findings')).toContain('9 of 117');
    await link('b0x8').press('Enter');
    await textOf(sheet).toContain('b0x8');
    await page.keyboard.press('j');
    await textOf(sheet.getByRole('heading', { level: 2 })).toBe('Force-pushed b0x7');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await sheet.getByRole('button', { name: 'Copy link' }).click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /#day=2025-03-11&project=\w+&finding=/,
    );

    await sheet.getByText('Move to another problem').click();
    await sheet.getByLabel('A new problem of its own').check();
    await sheet.getByRole('button', { name: 'Move', exact: true }).click();
    await panel('Its problem').getByRole('link', { name: 'Force-pushed b0x7' }).click();
    await sheet.getByText('Rename').click();
    await sheet.getByLabel('Title').fill(`cd/u ${MARKUP}`);
    await page.keyboard.press('Enter');
    await textOf(sheet.getByRole('heading', { level: 2 })).toBe(`cd/u ${MARKUP}`);
    await sheet.getByText('Merge with another problem').click();
    await sheet.getByRole('radio').check();
    await sheet.getByRole('button', { name: 'Merge into this one' }).click();
    await textOf(sheet).toContain('9 incidents in one session');

    for (let step = 0; step < 4; step++) await page.goBack();
    await textOf(panel('Findings')).toContain('Page 2 of 2');
  });

  test('the report shows markup as text, within its own security policy', async () => {
    const scratch = await twoForcedPushes();
    await recordFix(scratch, 'app', '2026-11-20T12:00:00Z', `Refuse ${MARKUP}`);
    const { file } = await scratch.json(['report', '--out', scratch.write('report.html', '')]);
    const { page, panel, textOf, expectToFitPhone } = await watch(pathToFileURL(file).href);

    await textOf(panel('Top problems').getByRole('heading', { level: 3 })).toContain(MARKUP);
    await textOf(panel('Fixes and their effect')).toContain(`Refuse ${MARKUP}`);
    expect(await page.getByRole('img', { name: /per judged session.*2 Nov: 1.00, 9 Nov: 1.00/ }).isVisible()).toBe(
      true,
    );
    expect(await page.locator('script, [src], [href]').count()).toBe(0);
    await expectToFitPhone();
  });
});
