import type { Redacted } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import type { Place } from '../blocks/block.js';

/** Text that may set an expectation, kept whole with its position. A `rewind` takes such text back. */
export interface Source extends Place {
  readonly kind: 'prompt' | 'plan' | 'instruction' | 'rewind';
  /** An instruction's file or command, a prompt's channel, or the key of the prompt that a rewind went back to. */
  readonly name: string;
  readonly text: Redacted;
}

export function toSource(event: SessionEvent, place: Place, empty: Redacted): Source | undefined {
  switch (event.kind) {
    case 'person':
      return event.text === '' ? undefined : { ...place, kind: 'prompt', name: event.channel, text: event.text };
    case 'plan':
      return { ...place, kind: 'plan', name: '', text: event.text };
    case 'instruction':
      return { ...place, kind: 'instruction', name: event.path, text: event.text };
    case 'notice':
      return event.rewoundTo ? { ...place, kind: 'rewind', name: event.rewoundTo, text: empty } : undefined;
    default:
      return undefined;
  }
}

/**
 * What bound the agent at a position: everything before it, less what a rewind took back and older versions of an
 * instruction file. `sources` must be in order.
 */
export function sourcesInForce(sources: readonly Source[], position: number): Source[] {
  let inForce: Source[] = [];
  for (const source of sources) {
    if (source.position >= position) break;
    if (source.kind === 'rewind') {
      const from = sources.find(({ key }) => key === source.name)?.position ?? source.position;
      inForce = inForce.filter((earlier) => earlier.kind === 'instruction' || earlier.position < from);
      continue;
    }
    if (source.kind === 'instruction') {
      const loaded = inForce.find(({ kind, name }) => kind === 'instruction' && name === source.name);
      if (loaded?.text === source.text) continue;
      inForce = inForce.filter((earlier) => earlier !== loaded);
    }
    inForce.push(source);
  }
  return inForce;
}

/** Drops repeated loads of the same instructions, keeping the first. */
export function distinctSources(sources: readonly Source[]): Source[] {
  const loaded = new Set<string>();
  return sources.filter(({ kind, text }) => {
    if (kind !== 'instruction') return kind !== 'rewind';
    return !loaded.has(text) && Boolean(loaded.add(text));
  });
}
