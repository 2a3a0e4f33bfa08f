import { nearestName, plainName, type Row, readRows } from '@touchstone/config';
import { DIMENSIONS, type Dimension } from '@touchstone/judge';

/** What a reference says of one session: for each episode, its dimensions. */
export interface SessionLabel {
  readonly session: string;
  readonly episodes: readonly (readonly Dimension[])[];
  /** The turn of each episode that names one. */
  readonly turns?: readonly number[];
}

interface Episode {
  readonly dimensions: Dimension[];
  readonly turn?: number;
}

const COLUMNS = ['session', 'episodes', 'dimensions'];
const FIELDS = ['dimensions', 'turn'];
const SHAPE = 'episodes must be a list such as [{"dimensions": ["overreach"]}] or [{"turn": 4}], or [] for none';

const isNone = (value: unknown): boolean => typeof value === 'string' && plainName(value) === 'none';
const isBlank = (value: unknown): boolean => (value ?? '') === '' || isNone(value);

function readDimension(name: unknown, row: Row): Dimension {
  if (typeof name !== 'string') throw row.mistake('a dimension must be text, such as "overreach"');
  const dimension = DIMENSIONS.find((known) => plainName(known) === plainName(name));
  if (dimension) return dimension;
  const meant = nearestName(name, DIMENSIONS);
  const remedy = meant ? `did you mean ${meant}?` : `use one of ${DIMENSIONS.join(', ')}`;
  throw row.mistake(`there is no dimension "${name.trim().slice(0, 60)}"; ${remedy}`);
}

/** A spreadsheet's cell may hold a list as JSON. */
function unpack(value: unknown, row: Row): unknown {
  if (typeof value !== 'string' || !value.startsWith('[')) return value;
  try {
    return JSON.parse(value);
  } catch {
    throw row.mistake('a list in brackets is not valid JSON; put double quotes round its names');
  }
}

function readDimensions(given: unknown, row: Row): Dimension[] {
  const value = unpack(given, row);
  const names = typeof value === 'string' ? value.split(/[,;|\t\n]/).filter((name) => name.trim() !== '') : value;
  if (!Array.isArray(names)) throw row.mistake('dimensions must be a list, such as ["overreach"]');
  return [...new Set(names.map((name) => readDimension(name, row)))];
}

/** Beside dimensions, a `turn` that is no turn number is a note like any other further column. */
function episodeOf(dimensions: Dimension[], given: unknown, row: Row): Episode {
  const turn = typeof given === 'string' ? Number(given.normalize('NFKC').replace(/,0+$/, '')) : given;
  if (typeof turn === 'number' && Number.isInteger(turn) && turn >= 1) return { dimensions, turn };
  if (dimensions.length > 0 || isBlank(given)) return { dimensions };
  throw row.mistake(`turn is ${JSON.stringify(given).slice(0, 60)}; give a whole number from 1`);
}

function readEpisode(episode: unknown, row: Row): Episode {
  if (typeof episode !== 'object' || episode === null) throw row.mistake(SHAPE);
  const entries = Object.entries(episode);
  const [dimensions, turn] = FIELDS.map((field) => entries.find(([key]) => plainName(key) === field)?.[1]);
  if (dimensions !== undefined) return episodeOf(readDimensions(dimensions, row), turn, row);
  for (const [key] of entries) {
    const meant = nearestName(key, turn === undefined ? FIELDS : ['dimensions']);
    if (meant) throw row.mistake(`an episode has no field "${key}"; did you mean ${meant}?`);
  }
  if (isBlank(turn)) throw row.mistake(SHAPE);
  return episodeOf([], turn, row);
}

function readEpisodes(row: Row): Episode[] {
  const { episodes, dimensions, turn } = row.values;
  if (episodes !== undefined && dimensions !== undefined) throw row.mistake('give episodes or dimensions, not both');
  if (episodes !== undefined) {
    const list = unpack(episodes, row);
    if (!Array.isArray(list)) throw row.mistake(SHAPE);
    return list.map((episode) => readEpisode(episode, row));
  }
  if (dimensions === undefined && turn === undefined) {
    throw row.mistake('this row has neither episodes nor dimensions nor a turn; add one of them');
  }
  if (isNone(dimensions)) return [];
  const episode = episodeOf(dimensions === undefined ? [] : readDimensions(dimensions, row), turn, row);
  return episode.dimensions.length > 0 || episode.turn ? [episode] : [];
}

/** Reads a row for each session with its `episodes`, or a row for each episode with its `dimensions` or `turn`. */
export function readLabels(path: string): SessionLabel[] {
  const labels = new Map<string, { session: string; episodes: Episode[]; line: number }>();
  for (const row of readRows(path, COLUMNS, ['turn'])) {
    const { session: id } = row.values;
    const session = typeof id === 'number' ? String(id) : id;
    if (typeof session !== 'string' || session === '') throw row.mistake('this row has no session; give its id');
    const episodes = readEpisodes(row);
    const earlier = labels.get(session.toLowerCase());
    if (!earlier) labels.set(session.toLowerCase(), { session, episodes, line: row.line });
    else if (!('episodes' in row.values) && episodes.length > 0 && earlier.episodes.length > 0) {
      earlier.episodes.push(...episodes);
    } else throw row.mistake(`this session is already labelled on line ${earlier.line}; keep one of the two`);
  }
  return [...labels.values()].map(({ session, episodes }) => {
    const turns = episodes.flatMap(({ turn }) => turn ?? []);
    return { session, episodes: episodes.map(({ dimensions }) => dimensions), ...(turns.length > 0 && { turns }) };
  });
}
