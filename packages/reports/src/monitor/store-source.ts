import { statSync } from 'node:fs';
import { StoreReader, startOfToday, UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { SessionsActivity, SessionsSource } from '@touchstone/views';
import { findingDetail, findingRow } from './describe-finding.js';
import { describePass } from './describe-pass.js';
import { indexProblems } from './problem-index.js';
import { SearchIndex } from './search-index.js';
import { watchFixes } from './watch-fixes.js';

export interface StoreSourceOptions {
  readonly storeFile: string;
  readonly redactor: Redactor;
  readonly dailyTokens: number;
  /** What a command must begin with to reach this store. */
  readonly program?: string;
  /** The store holds samples, and not the person's own sessions. */
  readonly samples?: boolean;
}

/** A commit reaches the file before readers can see it, so the store is read for a while after each write. */
const SETTLE_MS = 3000;

/** A reader may make an empty write-ahead log, which is no change. */
function fileVersion(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.size ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

/** The store as a source for the sessions view. It holds no connection between reads, so the file may come and go. */
export function storeSource({
  storeFile,
  redactor,
  dailyTokens,
  program,
  samples,
}: StoreSourceOptions): SessionsSource {
  let latest: SessionsActivity | undefined;
  let seen = { version: '', at: 0 };
  const index = new SearchIndex();
  let fixes = { stored: '', inFiles: (): string => '' };
  const stampNow = (): string => `${fixes.stored} ${fixes.inFiles()}`;
  let indexed: Promise<void> | undefined;

  async function read<Result>(query: (reader: StoreReader) => Promise<Result>): Promise<Result> {
    const reader = new StoreReader(storeFile);
    try {
      return await query(reader);
    } finally {
      reader.close();
    }
  }

  async function readCoverage(reader: StoreReader): Promise<Pick<SessionsActivity, 'sessions_judged' | 'projects'>> {
    const projects = (await reader.judgedProjects()).map(({ id, name }) => ({ id, name: redactor.redact(name) }));
    return { sessions_judged: await reader.sessionsJudged(), projects };
  }

  async function readActivity(reader: StoreReader): Promise<SessionsActivity> {
    const { revision, passIsRunning } = await reader.state();
    const stored = `${statSync(storeFile, { throwIfNoEntry: false })?.ino} ${revision}`;
    if (stored !== fixes.stored) fixes = { stored, inFiles: await watchFixes(reader, redactor) };
    const stamp = stampNow();
    const { pass, today } = await describePass(reader, passIsRunning, redactor);
    const { sessions_judged, projects } = stamp === latest?.stamp ? latest : await readCoverage(reader);
    return {
      ...{ stamp, pass, program, samples, sessions_judged, projects },
      today: { ...today, budget_tokens: dailyTokens },
    };
  }

  return {
    async activity() {
      const version = `${fileVersion(storeFile)}/${fileVersion(`${storeFile}-wal`)}/${startOfToday()}`;
      if (version !== seen.version) seen = { version, at: Date.now() };
      else if (latest?.stamp === stampNow() && !latest.pass?.running && Date.now() - seen.at > SETTLE_MS) return latest;
      const activity = await read(readActivity).catch((error: unknown) => {
        latest = undefined;
        throw error;
      });
      if (activity.stamp !== latest?.stamp) indexed = undefined;
      latest = activity;
      return activity;
    },
    entries: () =>
      read(async (reader) => {
        const facts = await reader.findingFacts();
        const stored = await reader.projects();
        const projects = new Map(stored.map(({ id, name }) => [id, { id, name: redactor.redact(name) }]));
        return facts.flatMap(({ id, at, dimension, mark, projectId }) => {
          const project = projects.get(projectId);
          return project ? { id, at, dimension, mark, project } : [];
        });
      }),
    async rows(ids) {
      const found = await read(({ findings }) => findings.list({ ids, dismissed: true }));
      const rows = new Map(found.map((finding) => [finding.id, findingRow(finding, redactor)]));
      return ids.flatMap((id) => rows.get(id) ?? []);
    },
    async search(words) {
      indexed ??= read((reader) => index.update(reader));
      await indexed.catch((error: unknown) => {
        indexed = undefined;
        throw error;
      });
      return index.search(words);
    },
    indexProblems: () => indexProblems(read, redactor),
    async problems() {
      const problems = await indexProblems(read, redactor);
      const page = await problems.page({ words: [] });
      const findingIds = new Map<string, readonly string[]>();
      for (const { id } of page.problems) findingIds.set(id, (await problems.open(id))?.findingIds ?? []);
      return { ...page, findingIds };
    },
    async detail(id) {
      try {
        return findingDetail(await read(({ findings }) => findings.get(id)), redactor);
      } catch (error) {
        if (error instanceof UnknownIdError) return undefined;
        throw error;
      }
    },
  };
}
