import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes files into a folder that is removed after the test, and returns the folder. */
export function scratch(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'réglages '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The message of the input fault that an action throws. */
export function refusal(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if ((error as { fault?: string }).fault === 'input') return (error as Error).message;
    throw error;
  }
  throw new Error('The input was accepted.');
}
