import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKS_FILE, type Check, readChecksFile } from '@touchstone/checks';
import { runChecks } from '@touchstone/fixes';
import type { SessionFiring } from '@touchstone/views';
import { Memo } from './memo.js';
import type { Outline } from './outline.js';
import type { Shelf, Shelved } from './shelf.js';

/** A hook's words are logged within this many steps of what it acted on. */
const REACH = 20;
const backtests = new Memo<{ check: string; key: string }[]>(100);

/** A file with a fault has no checks here. The commands that use it say what the fault is. */
function checksOf({ projects }: Shelf, { row, logs }: Shelved): Check[] {
  const [root] = projects.checkouts(
    row.project.id,
    logs.flatMap(({ cwd }) => cwd ?? []),
  );
  try {
    const file = root && join(root, CHECKS_FILE);
    return file && existsSync(file) ? readChecksFile(file).filter(({ enabled }) => enabled !== false) : [];
  } catch {
    return [];
  }
}

/** The firings that a log shows, with those that the project's checks of today would have added. */
export async function withBacktest(
  shelf: Shelf,
  session: Shelved,
  { numbers, firings }: Outline,
): Promise<SessionFiring[]> {
  const checks = numbers.size > 0 ? checksOf(shelf, session) : [];
  if (checks.length === 0) return [...firings];
  const found = await backtests.get(session.name, session.stamp + JSON.stringify(checks), async () => {
    const { runs } = await runChecks(checks, session.open());
    return runs.flatMap((run) => run.firings.map(({ key }) => ({ check: shelf.redactor.redact(run.check.id), key })));
  });
  const added = found
    .map(({ check, key }) => ({ check, step: numbers.get(key) ?? 0, backtest: true }))
    .filter(({ step }) => step > 0);
  for (const { check, step } of firings) {
    const index = added.findLastIndex((one) => one.check === check && one.step <= step && step - one.step <= REACH);
    if (index >= 0) added.splice(index, 1);
  }
  return [...firings, ...added].sort((a, b) => a.step - b.step);
}
