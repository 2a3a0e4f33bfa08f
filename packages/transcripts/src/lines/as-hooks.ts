import type { SessionEvent } from '../events.js';
import { digest } from '../records/event-keys.js';
import { asTime, type JsonObject } from '../records/json.js';
import { type HookSight, openInFull } from './in-full.js';
import type { ReadStart, RecordReader } from './line-source.js';

export type { HookSight };

/** Opens an agent's reader. In a read `asHooks`, `watch` is shown each record, and adds to its events. Keys stay the same. */
export function openWatched(
  start: ReadStart,
  open: (start: ReadStart) => RecordReader,
  watch: (record: JsonObject) => HookSight,
): RecordReader {
  const { info, redactor, leaveOut, asHooks } = start;
  if (!asHooks) return start.inFull ? openInFull(start, open, watch) : open(start);
  const asOwn = { ...start, info: { ...info, subagent: false } };
  const [main, side] = [open(asOwn), open(asOwn)];
  const masked = new Map<string, ReturnType<typeof redactor.redact>>();
  const mask = (text: string | undefined): ReturnType<typeof redactor.redact> | undefined => {
    if (text !== undefined && !masked.has(text)) masked.set(text, redactor.redact(text));
    return text === undefined ? undefined : masked.get(text);
  };
  /** The branch that the log has stated since the last call or message. */
  let stated: string | undefined;

  const completed = (event: SessionEvent, { cwd, said, isRefusal }: HookSight): SessionEvent => {
    if (event.kind === 'result' && isRefusal?.(event)) return { ...event, failed: true, refused: true };
    if (event.kind === 'notice' && event.what === 'harness' && said) return { ...event, said: redactor.redact(said) };
    if (event.kind !== 'call' && event.kind !== 'message') return event;
    const where = { cwd: mask(cwd), top: mask(cwd && asHooks.topOf(cwd)), branch: mask(stated) };
    stated = undefined;
    return { ...event, where };
  };

  return {
    get state() {
      return main.state;
    },
    read(record, output) {
      const sight = watch(record);
      const { cwd, inline, said } = sight;
      const before = output.events.length;
      stated = sight.branch ?? stated;
      (inline ? side : main).read(inline ?? record, output);
      const events = output.events.splice(before);
      if (said && events.length === 0 && !(leaveOut && (!cwd || leaveOut(cwd)))) {
        const at = asTime(record.timestamp);
        events.push({ kind: 'notice', what: 'harness', key: digest('hook', at ?? '', said), at });
      }
      if (!info.subagent && !inline) output.events.push(...events.map((event) => completed(event, sight)));
      else {
        const kept = events.filter(({ kind }) => kind === 'call' || kind === 'result' || (kind === 'notice' && said));
        output.events.push(...kept.map((event) => ({ ...completed(event, sight), bySubagent: true })));
        output.tentative = output.retracts = false;
      }
    },
    finish: (output) => (info.subagent ? undefined : main.finish?.(output)),
  };
}
