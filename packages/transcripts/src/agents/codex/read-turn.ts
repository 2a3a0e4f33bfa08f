import { digest } from '../../records/event-keys.js';
import { asText, asTime } from '../../records/json.js';
import { isImportedTurn } from './history.js';
import type { Line } from './line.js';
import { endScripts } from './script/read-script.js';

const UUID = /^([0-9a-f]{8})-([0-9a-f]{4})-([0-9a-f])[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}$/i;

/** Notes whether the line's working directory is one that is left out. */
export function readFolder(line: Line): void {
  const cwd = asText(line.payload.cwd);
  if (cwd) line.update({ away: line.reading.leaveOut?.(cwd) || undefined });
}

/** Reads a header. A fork's own is followed by those of its ancestors, and any of them may come again later. */
export function readHeader(line: Line): void {
  const { id, forked_from_id: parent, timestamp, history_mode: mode } = line.payload;
  const { forkedAt, turn, prompts } = line.state;
  if (forkedAt === undefined)
    line.update({ forkedAt: (asText(parent) && Date.parse(asTime(timestamp) ?? '')) || null });
  if (mode === 'paginated') line.update({ recordsSteps: true });
  if (!turn && !prompts) line.update({ scope: digest(asText(parent) || asText(id)) });
  readFolder(line);
}

/** Moves to the turn that the line names. Some versions number their turns, which tells nothing across logs. */
export function enterTurn(line: Line): void {
  if (line.payload.turn_id) line.update({ imported: isImportedTurn(line.payload.turn_id) || undefined });
  const [id, high, low, version] = UUID.exec(asText(line.payload.turn_id)) ?? [];
  if (!id || digest(id) === line.state.turn) return;
  const began = Number.parseInt(`${high}${low}`, 16);
  const replayed = version === '7' && began < (line.state.forkedAt ?? 0);
  line.update({
    turn: digest(id),
    scope: digest(id),
    unnamed: undefined,
    replayedAt: replayed ? new Date(began).toISOString() : undefined,
    promptEvent: line.state.promptEvent && 'earlier',
    lastPrompt: undefined,
    provisional: line.state.provisional && { ...line.state.provisional, scope: digest(id) },
  });
}

/** Reads the end of a turn, which the person may have brought about. */
export function endTurn(line: Line): void {
  endScripts(line);
  if (line.payload.type === 'turn_aborted' && line.payload.reason === 'interrupted') {
    line.count('interruptions');
    // Declining a call also aborts the turn, and is one act.
    if (!line.state.stopped) line.person(line.nextKey('interruption'), 'interruption', '');
  }
  line.update({
    phase: undefined,
    provisional: undefined,
    lastPrompt: undefined,
    stopped: undefined,
    imported: undefined,
  });
}

/** Reads a rewind, which takes back a number of prompts. */
export function readRollback(line: Line): void {
  const { prompts = [] } = line.state;
  const turns = line.payload.num_turns ?? 1;
  if (typeof turns !== 'number' || turns < 1) return;
  const rewoundTo = prompts.slice(-turns)[0];
  line.emit(line.nextKey('rewind'), { kind: 'notice', what: 'rewind', ...(rewoundTo && { rewoundTo }) });
  line.update({ prompts: prompts.slice(0, -turns), provisional: undefined, lastPrompt: undefined });
}

/** Reads either of the two lines that tell of a compaction. The history that it repeats is passed over. */
export function readCompaction(line: Line): void {
  if (!line.state.compacting) line.notice('compaction');
  line.update({ compacting: true });
}
