import { markerJudge } from '@touchstone/test-kit/marker-judge';
import { Scratch } from '@touchstone/test-kit/scratch';
import { type StandIn, type StandInHandler, startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished } from 'vitest';

/** A scratch home that is removed when the test ends. */
export function scratchHome(): Scratch {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return scratch;
}

/** A scratch home whose config judges through a stand-in. */
export async function world(
  handler: StandInHandler = markerJudge,
  settings: Record<string, unknown> = {},
): Promise<{ scratch: Scratch; server: StandIn }> {
  const [scratch, server] = [scratchHome(), await startStandIn(handler)];
  onTestFinished(() => server.close());
  scratch.configure(server.url, settings);
  return { scratch, server };
}

/** Expects an exit code, and an explanation with no stack trace on standard error. */
export function expectRefusal(result: { code: number | null; stderr: string }, code: number, says: RegExp): void {
  expect(result.stderr).toMatch(says);
  expect(result.stderr).not.toMatch(/^\s+at |Unexpected failure/m);
  expect(result.code).toBe(code);
}
