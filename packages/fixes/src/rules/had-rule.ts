import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { now } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { type InstructionEvent, type LogInfo, loadInstructions, PastFiles } from '@touchstone/transcripts';
import { squeeze } from '../apply/passage.js';
import { projectInstructions, type Subject } from './subject.js';

const nameOf = (path: string): string => posix.basename(path.replaceAll('\\', '/'));

/** Whether a session had a passage of a file. Undefined where neither its log nor git can tell. */
export type Had = (file: string, quote: string) => boolean | undefined;

/** Makes a function that works out which rules a session had. `logged` are the files that its log recorded. */
export async function pastRules(
  { root, projects, files }: Subject,
  redactor: Redactor,
): Promise<(info: LogInfo, logged: readonly InstructionEvent[]) => Promise<Had>> {
  const head = new PastFiles(now() + 2000, { within: root, onlyCommitted: true });
  const isWhole = !existsSync(join(root, '.git', 'shallow'));
  const tracked = new Set<string>();
  for (const { path } of files) if (isWhole && (await head.read(join(root, path))) !== undefined) tracked.add(path);
  const readBy = new Map<string, string[]>();

  return async (info, logged) => {
    const standIn = projects.standIn(projects.see(info));
    const copies = [...logged, ...(await loadInstructions(info, { redactor, standIn }))];
    const time = Date.parse(info.startedAt ?? '');
    const past = new PastFiles(time, { within: root, onlyCommitted: standIn !== undefined });
    const readable =
      readBy.get(info.agent) ?? projectInstructions(root, [info.agent]).map(({ text }) => redactor.redact(text));
    readBy.set(info.agent, readable);

    /** What the session had of a file besides its copies. */
    async function restOf({ path, text }: Subject['files'][number]): Promise<string | undefined> {
      if (!readable.includes(text) || copies.some((copy) => nameOf(copy.path) === nameOf(path))) return '';
      if (Number.isNaN(time)) return undefined;
      const then = await past.read(join(root, path));
      if (then === undefined) return tracked.has(path) ? '' : undefined;
      // The file was there, so an agent that loaded only others passed it over.
      return copies.some((copy) => files.some((file) => nameOf(file.path) === nameOf(copy.path)))
        ? ''
        : squeeze(redactor.redact(then));
    }
    const rests = new Map<string, string | undefined>();
    for (const file of files) rests.set(file.path, await restOf(file));
    const loaded = copies.map(({ text }) => squeeze(text));
    return (file, quote) =>
      loaded.some((text) => text.includes(squeeze(quote))) || rests.get(file)?.includes(squeeze(quote));
  };
}
