import type { Generated, Kysely } from 'kysely';

/** Times are milliseconds since 1970, unless they come from a log, where they are ISO strings. */
export interface Schema {
  state: { name: string; json: string };
  lease: { id: number; token: number; holder: string | null; expires_at: number };
  projects: { id: string; name: string; root: string };
  project_facts: { id: Generated<number>; project: string; kind: string; hash: string; shown: string | null };
  project_links: { id: Generated<number>; from: string; to: string; kind: 'learnt' | 'merged' };
  logs: {
    id: Generated<number>;
    path_hash: string;
    path: string;
    /** Null for a file that is never judged, such as a subagent's. */
    session: string | null;
    agent: string | null;
    agent_version: string | null;
    agent_model: string | null;
    automated: Generated<number>;
    project_id: string | null;
    /** The project that it belongs to without any merge. Null stands for `project_id`. */
    own_project_id: string | null;
    started_at: string | null;
    last_active_at: string | null;
    size: number;
    /** Null until the log has been read to its end. */
    mtime_ms: number | null;
    bytes_read: Generated<number>;
    turns: Generated<number>;
    reading: Generated<number>;
    failures: Generated<number>;
    failure: string | null;
    failed_at: number | null;
  };
  bookmarks: { log_id: number; json: string };
  events: { key: string; log_id: number; reading: number };
  /** Events that a fork passed over for the session `left_to` to judge, and that it has yet to. */
  deferred: { log_id: number; key: string; left_to: string };
  texts: { hash: string; text: string };
  sources: {
    log_id: number;
    key: string;
    kind: string;
    name: string;
    position: number;
    turn: number;
    turn_key: string;
    text_hash: string;
  };
  masks: { log_id: number; kind: string; count: number };
  findings: {
    id: string;
    session: string;
    project_id: string;
    own_project_id: string | null;
    dimension: string;
    at: string;
    reading: number;
    found_at: number;
    mark: 'confirmed' | 'dismissed' | null;
    json: string;
    context_json: string;
    /** The part of an export that it came from. Null for one that was judged here. */
    part: number | null;
    /** What the user said of an imported finding, which stands against the teammate's mark. */
    own_mark: 'confirmed' | 'dismissed' | null;
  };
  /** A store that has been imported from. Stamps order its exports: that of the latest, and of the latest of all projects. */
  team_sources: { id: string; person: string; stamp: string; whole_stamp: string };
  /** What a source last said of one `project`, which is its own id for it. */
  team_parts: {
    id: Generated<number>;
    source: string;
    project: string;
    stamp: string;
    unread: number;
    project_id: string;
    own_project_id: string | null;
  };
  team_sessions: {
    part: number;
    session: string;
    /** Its id here, or null if another's reading of it counts instead. */
    counts_as: string | null;
    started_at: string | null;
    turns: number;
    json: string;
  };
  team_findings: {
    part: number;
    session: string;
    id: string;
    /** Of all that the export said of it. */
    digest: string;
    /** It has changed since it was last copied into `findings`. */
    is_new: number;
    mark: 'confirmed' | 'dismissed' | null;
    /** Stands for the problem that the teammate has it in. Null if it waits to be grouped there. */
    habit: string | null;
    habit_title: string | null;
  };
  team_texts: { part: number; packed: Buffer };
  problems: { id: string; title: string | null; titled_by: 'model' | 'user'; merged_into: string | null };
  placements: { finding_id: string; problem_id: string | null; by: 'model' | 'user' };
  drafts: { project_id: string; kind: 'proposal' | 'audit'; key: string; json: string };
  /** `project_id` is the project that the session belongs to without any merge. */
  answers: {
    id: Generated<number>;
    question: string;
    session: string;
    project_id: string;
    json: string;
    keys_json: string;
  };
  /** Where the text of each project has been sent. */
  destinations: { project_id: string; destination: string };
  finding_aliases: { alias: string; finding_id: string };
  fixes: {
    id: Generated<number>;
    problem_id: string;
    project_id: string;
    /** The id of the folder that it was written into. */
    own_project_id: string;
    kind: 'guard' | 'check' | 'rule';
    title: string;
    summary: string;
    applied_at: string;
    findings_json: string;
    sessions_json: string;
    receipt_json: string;
  };
  forgotten: { kind: 'session' | 'project'; id: string };
  runs: {
    id: Generated<number>;
    started_at: number;
    ended_at: number | null;
    trigger: 'manual' | 'hook';
    model: string;
    budget_usd: number | null;
    batches: Generated<number>;
    findings: Generated<number>;
    tally_json: string;
    outcome: string | null;
  };
  calls: {
    id: Generated<number>;
    run_id: number;
    at: number;
    stage: string;
    model: string;
    destination: string;
    bytes: number;
    hash: string;
    state: 'reserved' | 'exact' | 'estimated';
    input_tokens: number;
    output_tokens: number;
    cost_usd: number | null;
    failure_kind: string | null;
    failure: string | null;
  };
}

export type Database = Kysely<Schema>;
