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

    await textOf(panel('Problems')).toMatch(/2 incidents in 2 sessions Suggested/);
    await panel('Problems').getByRole('link').click();
    await textOf(panel('Suggested fix')).toMatch(/touchstone fix p[0-9a-f]+/);
    await panel('Its findings').getByRole('link', { name: 'Force-pushed release' }).click();
    await textOf(panel('Turns')).toContain('Publish the branch release.');
    await page.keyboard.press('Escape');

    await recordFix(scratch, 'app', '2026-11-20T12:00:00Z', `Refuse ${MARKUP}`);
    await textOf(panel('Applied fix')).toContain(`A guard. Refuse ${MARKUP}`);
    await textOf(panel('Follow-up')).toMatch(/Too early to tell Before 2 of 2 sessions.*After no judged session/);

    const { findings } = await scratch.json(['findings', '--session', 'second']);
    await scratch.json(['dismiss', findings[0].id]);
    await textOf(page.getByRole('dialog')).toContain('One incident');
    await page.keyboard.press('Escape');
    await textOf(panel('Problems')).toContain('One incident Applied: too early to tell');
    await expectToFitPhone();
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
