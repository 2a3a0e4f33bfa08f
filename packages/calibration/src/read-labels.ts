import { nearestName, plainName, type Row, readRows } from '@touchstone/config';
import { DIMENSIONS, type Dimension } from '@touchstone/judge';

/** What a reference says of one session: for each episode, its dimensions. */
export interface SessionLabel {
  readonly session: string;
  readonly episodes: readonly (readonly Dimension[])[];
}

const COLUMNS = ['session', 'episodes', 'dimensions'];
const SHAPE = 'episodes must be a list such as [{"dimensions": ["overreach"]}], or [] for none';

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

function readEpisode(episode: unknown, row: Row): Dimension[] {
  if (typeof episode !== 'object' || episode === null) throw row.mistake(SHAPE);
  const entries = Object.entries(episode);
  const entry = entries.find(([key]) => plainName(key) === 'dimensions');
  if (entry) return readDimensions(entry[1], row);
  const misspelt = entries.find(([key]) => nearestName(key, ['dimensions']));
  throw row.mistake(misspelt ? `an episode has no field "${misspelt[0]}"; did you mean dimensions?` : SHAPE);
}

function readEpisodes(row: Row): Dimension[][] {
  const { episodes, dimensions } = row.values;
  if (episodes !== undefined && dimensions !== undefined) throw row.mistake('give episodes or dimensions, not both');
  if (dimensions !== undefined) {
    const episode =
      typeof dimensions === 'string' && plainName(dimensions) === 'none' ? [] : readDimensions(dimensions, row);
    return episode.length > 0 ? [episode] : [];
  }
  if (episodes === undefined) throw row.mistake('this row has neither episodes nor dimensions; add one of them');
  const list = unpack(episodes, row);
  if (!Array.isArray(list)) throw row.mistake(SHAPE);
  return list.map((episode) => readEpisode(episode, row));
}

/** Reads a row for each session with its `episodes`, or a row for each episode with its `dimensions`. */
export function readLabels(path: string): SessionLabel[] {
  const labels = new Map<string, { session: string; episodes: Dimension[][]; line: number }>();
  for (const row of readRows(path, COLUMNS)) {
    const { session: id } = row.values;
    const session = typeof id === 'number' ? String(id) : id;
    if (typeof session !== 'string' || session === '') throw row.mistake('this row has no session; give its id');
    const episodes = readEpisodes(row);
    const earlier = labels.get(session.toLowerCase());
    if (!earlier) labels.set(session.toLowerCase(), { session, episodes, line: row.line });
    else if ('dimensions' in row.values && episodes.length > 0 && earlier.episodes.length > 0) {
      earlier.episodes.push(...episodes);
    } else throw row.mistake(`this session is already labelled on line ${earlier.line}; keep one of the two`);
  }
  return [...labels.values()].map(({ session, episodes }) => ({ session, episodes }));
}
