import { launchBrowser, skipBrowser } from '@touchstone/test-kit/browser';
import { beforeAll, describe, expect, onTestFinished } from 'vitest';

/** Would run a script and add an element, if the page took it for markup. */
export const MARKUP = '<img src=x onerror=alert(1)><b id=planted>bold</b>';

const PATIENCE_MS = 60_000;
/** What Chromium logs while the server is away, or refuses a link that has expired. */
const OUTAGE = /net::ERR_(?:CONNECTION_\w+|INCOMPLETE_CHUNKED_ENCODING|EMPTY_RESPONSE)|status of 403/;

let browser: Awaited<ReturnType<typeof launchBrowser>>;

/** A suite whose tests share one browser. */
export function describeInBrowser(name: string, tests: () => void): void {
  describe.skipIf(skipBrowser)(skipBrowser ? `${name} (skipped: Chromium was not found)` : name, () => {
    beforeAll(async () => {
      browser = await launchBrowser();
      return () => browser.close();
    });
    tests();
  });
}

/** Starts a command that serves the page, and waits for its URL. */
export async function serve(scratch, args: string[], port = '0') {
  const { child, done } = scratch.start([...args, '--no-open', '--port', port]);
  const stop = () => {
    child.kill('SIGKILL');
    return done;
  };
  onTestFinished(async () => void (await stop()));
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        const found = /http:\/\/127\.0\.0\.1:\d+\/(?:\?\S+)?(?=\s)/.exec(String(chunk));
        if (found) resolve(found[0]);
      });
    }
    done.then(({ stderr }) => reject(new Error(`The command ended without a URL: ${stderr}`)));
  });
  return { url, port: new URL(url).port, stop };
}

/** Opens a page. The test fails if it logs an error, breaks its security policy, or asks another origin. */
export async function watch(url: string, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on('console', (message) => {
    if (message.type() === 'error' && !OUTAGE.test(message.text()))
      faults.push(`${message.text()} ${message.location().url}`);
  });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (request.url() !== url && !request.url().startsWith(new URL(url).origin)) faults.push(request.url());
  });
  onTestFinished(async () => {
    const planted = await page.locator('img, #planted').count();
    await page.close();
    expect({ faults, planted }).toEqual({ faults: [], planted: 0 });
  });
  await page.goto(url);

  const panel = (name: string) => page.getByRole('region', { name, exact: true });
  const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });
  const textOf = (locator) => eventually(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' '));
  return {
    page,
    panel,
    eventually,
    /** Retries an assertion on the visible text of what a locator finds. */
    textOf,
    connection: () => textOf(page.getByRole('status', { name: 'Connection' })),
    /** Expects the page to need no sideways scrolling on a phone. */
    async expectToFitPhone() {
      await page.setViewportSize({ width: 380, height: 700 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(380);
    },
  };
}

/** Holds back a stand-in's reply until the test has looked at the page. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
