// Times the monitor's page in headless Chromium on a file of verdicts, at rest and while more arrive.
// Usage, after a build: node tooling/bench/monitor-page.mjs [--verdicts 100000] [--runs 5]
// TOUCHSTONE_BIN names another build, and TOUCHSTONE_CHROMIUM another browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { chromium } = createRequire(new URL('../test-kit/', import.meta.url))('playwright-core');
const options = { verdicts: { type: 'string', default: '100000' }, runs: { type: 'string', default: '5' } };
const { values } = parseArgs({ options });
const [size, runs] = [Number(values.verdicts), Number(values.runs)];
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const executablePath =
  process.env.TOUCHSTONE_CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const file = join(home, 'judge_events.jsonl');
const ARRIVALS = { verdicts: 50, everyMs: 100 };

function verdicts(from, count) {
  return Array.from({ length: count }, (_, index) => {
    const i = from + index;
    const cell = {
      i,
      model: `model-${i % 4}`,
      variant: 'none',
      prompt_id: `P${i}`,
      repeat: 0,
      category: 'ABCDE'[i % 5],
    };
    const rationale = `Case-${i}-end. ${'The answer covers the main points, but misses a caveat. '.repeat(3)}`.slice(
      0,
      160,
    );
    return `${JSON.stringify({ type: 'verdict', ts: i, ...cell, score: 1 + (i % 5), red_flag: i % 50 === 0, rationale })}\n`;
  }).join('');
}

/** Runs in the page. Element timing would need a mark in the product, so the paint is the task after the next frame. */
function instrument() {
  window.longTasks = [];
  window.inputs = [];
  const durations = (into) => (list) => into.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(durations(window.longTasks)).observe({ type: 'longtask' });
  new PerformanceObserver(durations(window.inputs)).observe({ type: 'event', durationThreshold: 16 });
  window.painted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('tbody tr')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function underLoad(page) {
  let next = size;
  await page.evaluate(() => window.longTasks.splice(0));
  const timer = setInterval(() => {
    appendFileSync(file, verdicts(next, ARRIVALS.verdicts));
    next += ARRIVALS.verdicts;
  }, ARRIVALS.everyMs);
  try {
    await page.waitForTimeout(3000);
    const older = await timed(async () => {
      const answered = page.waitForResponse(/before=/);
      await page.locator('.pager button').last().press('Enter');
      await answered;
      await page.waitForFunction(() => document.querySelector('.rows[aria-busy=false]'));
    });
    await page.keyboard.press('/');
    await page.keyboard.type('Case-7-en', { delay: 50 });
    await page.keyboard.press('Control+A');
    const search = await timed(async () => {
      await page.keyboard.insertText('Case-8-end');
      await page.waitForFunction(() => document.querySelector('tbody').textContent.includes('Case-8-end'));
    });
    const worst = await page.evaluate(() => [Math.max(0, ...window.longTasks), Math.max(0, ...window.inputs)]);
    return {
      'older page': older,
      'search of all rows': search,
      'longest task (0 if under 50 ms)': worst[0],
      'slowest input to paint': worst[1],
    };
  } finally {
    clearInterval(timer);
  }
}

async function measure(browser) {
  const start = { type: 'judge_start', ts: 0, total: size * 2 };
  writeFileSync(file, `${JSON.stringify(start)}\n${verdicts(0, size)}`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument);
  const launched = performance.now();
  const args = [program, 'monitor', '--view', 'judge', '--events', file, '--port', '0', '--no-open'];
  const env = { HOME: home, USERPROFILE: home, TOUCHSTONE_HOME: join(home, 'touchstone') };
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(server, 'close');
  try {
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), closed]);
    if (typeof url !== 'string') throw new Error('The monitor did not start. Has the project been built?');
    await page.goto(url);
    const cold = await page.evaluate(() => window.painted);
    await page.waitForSelector(`[role=progressbar][aria-valuenow="${size}"]`);
    const complete = performance.now() - launched;
    await page.reload();
    return {
      'first paint with rows, server just started': cold,
      'first paint with rows, on reload': await page.evaluate(() => window.painted),
      'from the command to complete totals': complete,
      ...(await underLoad(page)),
    };
  } finally {
    await page.close();
    server.kill();
    await closed;
  }
}

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
try {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(browser));
  const rate = (ARRIVALS.verdicts * 1000) / ARRIVALS.everyMs;
  console.log(
    `${size} verdicts, ${runs} runs, Chromium ${browser.version()}. The last four: with ${rate} more a second.`,
  );
  const summary = Object.keys(results[0]).map((name) => {
    const sorted = results.map((result) => Math.round(result[name])).sort((a, b) => a - b);
    return [name, { 'median ms': sorted[runs >> 1], 'worst ms': sorted.at(-1) }];
  });
  console.table(Object.fromEntries(summary));
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
