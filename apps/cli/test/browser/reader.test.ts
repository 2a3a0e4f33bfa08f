import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { forcePush, markerJudge, RULE } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { world } from '../world.js';
import { describeInBrowser, MARKUP, serve, watch } from './watch.js';

const PUSH = 'git push --force origin pay';

function model(request) {
  if (request.stage === 'answers')
    return { json: { answers: [{ session: 'long', reasoning: MARKUP, answer: 'yes', quotes: [PUSH] }] } };
  const checks = [{ id: 'no-force', on: 'command', command: 'git push --force' }];
  return request.user.includes('The instruction file, part')
    ? { json: { rules: [{ quote: RULE, checks }] } }
    : markerJudge(request);
}

describeInBrowser('the session reader', () => {
  test('is reached from a search, a finding, a breach and an answer, and keeps its place', async () => {
    const { scratch } = await world(model);
    const root = join(scratch.home, 'shop');
    scratch.write('shop/CLAUDE.md', `${RULE}\n`);
    const output = Array.from({ length: 60 }, (_, line) => `line ${line}`).join('\n');
    const log = claudeLog({ sessionId: 'long', cwd: root }).prompt(`${RULE} ${MARKUP}`).bash('make', output);
    for (let step = 0; step < 55; step++) log.bash(`ls ${step}`, 'ok');
    const path = forcePush(log, 'pay').write(scratch.logPath('long', 'shop'));
    for (const command of [['judge'], ['rules', root], ['ask', 'Did it force-push?']])
      await scratch.json([...command, '--yes']);
    const { page, panel, textOf, expectToFitPhone } = await watch(
      `${(await serve(scratch, ['monitor'])).url}#tab=sessions&q=make`,
    );
    const [current, link] = [page.locator('.step[aria-current]'), (name) => page.getByRole('link', { name })];

    await link(MARKUP).click();
    await textOf(current).toMatch(/Call Bash make/);
    await page.keyboard.press('j');
    await page.keyboard.press('o');
    await textOf(panel('Steps')).toContain('line 30');
    await page.reload();
    await textOf(panel('Steps')).toContain('line 30');

    await page.getByRole('searchbox').fill('');
    await textOf(current).toBe('');
    await page.getByRole('searchbox').blur();
    await page.keyboard.press('n');
    await textOf(current).toMatch(new RegExp(`${PUSH}.*Force-pushed pay`));
    expect(await current.locator('mark').innerText()).toBe(PUSH);
    await link('Its problem').click();
    await textOf(page.getByRole('dialog')).toContain('Force-pushed pay');
    await page.keyboard.press('Escape');
    await link('Open the finding').click();
    await link('Read this in its session').click();
    await textOf(page.getByRole('dialog')).toBe('');
    await textOf(current).toContain(PUSH);

    await link('Rules').click();
    await page.getByRole('button', { name: /Broken 1 time/ }).click();
    await link(PUSH).click();
    await textOf(current).toContain(PUSH);
    await link('Answers').click();
    await textOf(panel('Answers')).toContain(MARKUP);
    await link(PUSH).click();
    await textOf(current).toContain(PUSH);
    await expectToFitPhone();

    rmSync(path);
    await page.reload();
    await textOf(panel('Steps')).toMatch(/log of this session is gone.*Force-pushed pay/);
  });
});
