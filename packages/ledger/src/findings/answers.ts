import type { Answer } from '@touchstone/judge';
import type { StoredProject } from '../logs/logs.js';
import { isForgotten } from '../projects/forget.js';
import { nextRevision } from '../store/state.js';
import { inGroups, type Store } from '../store/store.js';

/** What a model answered of one window of a session. Its text is masked by the rules of the day on which it was stored. */
export interface StoredAnswer extends Answer {
  readonly question: string;
  readonly session: string;
  /** The project that the session had, without any merge, under the name that it then went by. */
  readonly project: StoredProject;
  readonly agent: string;
  readonly agentVersion?: string;
  readonly agentModel?: string;
  /** When the session was last active, in milliseconds since 1970. */
  readonly activeMs: number;
  readonly answeredMs: number;
  /** The model that answered. */
  readonly model: string;
  /** On a log's last window: a hash that holds for as long as the log has nothing new. */
  readonly end?: string;
}

/** An answer, with the keys of the events that it covers. */
export interface NewAnswer extends StoredAnswer {
  readonly keys: readonly string[];
}

/** The answers to the user's own questions. A question is kept for as long as one of its answers is. */
export class Answers {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** In the order in which they came, for one question or for all. */
  async list(question?: string): Promise<StoredAnswer[]> {
    const rows = await this.#store.read((db) => {
      const all = db.selectFrom('answers').select(['question', 'json']).orderBy('id');
      return (question === undefined ? all : all.where('question', '=', question)).execute();
    });
    return rows.map((row) => ({ ...JSON.parse(row.json), question: row.question }));
  }

  /** For each event that has been asked this question, the session in which that happened. */
  async covered(question: string): Promise<Map<string, string>> {
    const rows = await this.#store.read((db) =>
      db.selectFrom('answers').select(['session', 'keys_json']).where('question', '=', question).execute(),
    );
    return new Map(rows.flatMap((row) => JSON.parse(row.keys_json).map((key: string) => [key, row.session])));
  }

  /** Stores answers, in the place of all that the `replaced` sessions have. Those of a forgotten session are dropped. */
  add(question: string, answers: readonly Omit<NewAnswer, 'question'>[], replaced: readonly string[]): Promise<void> {
    return this.#store.write(async (db) => {
      for (const group of inGroups(replaced))
        await db.deleteFrom('answers').where('question', '=', question).where('session', 'in', group).execute();
      for (const { keys, ...answer } of answers) {
        const { session, project } = answer;
        if (await isForgotten(db, session, project.id)) continue;
        const texts = { keys_json: JSON.stringify(keys), json: JSON.stringify(answer) };
        await db
          .insertInto('answers')
          .values({ question, session, project_id: project.id, ...texts })
          .execute();
      }
      await nextRevision(db);
    });
  }
}
