import type { FullNotice, SessionEvent } from '../events.js';
import { digest } from '../records/event-keys.js';
import { asText, asTime, type JsonObject } from '../records/json.js';
import type { ReadStart, RecordReader } from './line-source.js';
import { subagentSteps } from './subagent-steps.js';

/** What a record tells of the things that a hook sees or does. None of it is redacted yet. */
export interface HookSight {
  readonly cwd?: string;
  /** Empty where none is checked out. */
  readonly branch?: string;
  /** A subagent's record in its parent's log, rewritten as if it were the parent's own. */
  readonly inline?: JsonObject;
  /** What a hook said to the agent. */
  readonly said?: string;
  /** For a read `inFull`: more that the agent was told, a subagent's progress, and the id of one that has a log. */
  readonly told?: { readonly what: FullNotice | 'harness'; readonly text?: string };
  readonly progress?: JsonObject;
  readonly subagent?: string;
  /** Whether a result says that its call was never run. */
  isRefusal?(result: { readonly failed: boolean; readonly text: string }): boolean;
}

/** Opens an agent's reader for a read `inFull`. What it adds comes after a record's own events, whose keys stay. */
export function openInFull(
  start: ReadStart,
  open: (start: ReadStart) => RecordReader,
  watch: (record: JsonObject) => HookSight,
): RecordReader {
  const { redactor, leaveOut } = start;
  const [main, side] = [open(start), open({ ...start, state: undefined })];
  const stepsIn = subagentSteps();
  return {
    get state() {
      return main.state;
    },
    read(record, output) {
      const { cwd, inline, progress, said, told, subagent } = watch(record);
      const before = output.events.length;
      if (!inline) main.read(record, output);
      const own = output.events.splice(before);
      const isOpen = !leaveOut || (cwd !== undefined && !leaveOut(cwd));
      const text = said || told?.text;
      const what = (!said && told?.what) || 'harness';
      if (isOpen && (text || told) && !own.some((event) => event.kind === 'notice' && event.what === 'excluded')) {
        const at = asTime(record.timestamp);
        const index = own.findIndex((event) => event.kind === 'notice' && event.what === what);
        const key = own[index]?.key ?? digest(what, at ?? '', asText(record.uuid), text ?? '');
        const words = text ? { said: redactor.redact(text, output.masks) } : {};
        own.splice(index < 0 ? own.length : index, 1, { kind: 'notice', what, key, at, ...words });
      }
      output.events.push(...own);
      if (own.some(({ kind }) => kind === 'result' || kind === 'notice'))
        output.subagent = isOpen ? subagent : undefined;

      const nested = inline ?? (isOpen ? progress : undefined);
      if (!nested) return;
      const events: SessionEvent[] = [];
      side.read(nested, { events, masks: output.masks, counts: { ...output.counts } });
      output.events.push(...stepsIn(events));
    },
    finish: (output) => main.finish?.(output),
  };
}
