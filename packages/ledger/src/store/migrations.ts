/**
 * Entry n takes a store from version n to n + 1, and `PRAGMA user_version` holds the version. Users' stores depend
 * on these, so a released entry is never edited: add another.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL);
  INSERT INTO state VALUES ('linkSecret', json_quote(hex(randomblob(32))));
  CREATE TABLE lease (id INTEGER PRIMARY KEY CHECK (id = 1), token INTEGER NOT NULL, holder TEXT, expires_at INTEGER NOT NULL);
  INSERT INTO lease VALUES (1, 0, NULL, 0);
  CREATE TABLE projects (id TEXT PRIMARY KEY, name TEXT NOT NULL, root TEXT NOT NULL);
  CREATE TABLE logs (
    id INTEGER PRIMARY KEY, path_hash TEXT NOT NULL UNIQUE, path TEXT NOT NULL, session TEXT, agent TEXT,
    project_id TEXT REFERENCES projects, started_at TEXT, last_active_at TEXT, size INTEGER NOT NULL, mtime_ms REAL,
    bytes_read INTEGER NOT NULL DEFAULT 0, turns INTEGER NOT NULL DEFAULT 0, reading INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0, failure TEXT, failed_at INTEGER
  );
  CREATE INDEX logs_by_session ON logs (session);
  CREATE TABLE bookmarks (log_id INTEGER PRIMARY KEY REFERENCES logs, json TEXT NOT NULL);
  CREATE TABLE events (
    key TEXT PRIMARY KEY, log_id INTEGER NOT NULL REFERENCES logs, reading INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX events_by_log ON events (log_id);
  CREATE TABLE deferred (
    log_id INTEGER NOT NULL REFERENCES logs, key TEXT NOT NULL, left_to TEXT NOT NULL, PRIMARY KEY (log_id, key)
  ) WITHOUT ROWID;
  CREATE TABLE texts (hash TEXT PRIMARY KEY, text TEXT NOT NULL);
  CREATE TABLE sources (
    log_id INTEGER NOT NULL REFERENCES logs, key TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    position INTEGER NOT NULL, turn INTEGER NOT NULL, turn_key TEXT NOT NULL, text_hash TEXT NOT NULL,
    PRIMARY KEY (log_id, key)
  );
  CREATE TABLE masks (log_id INTEGER NOT NULL REFERENCES logs, kind TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (log_id, kind));
  CREATE TABLE findings (
    id TEXT PRIMARY KEY, session TEXT NOT NULL, project_id TEXT NOT NULL REFERENCES projects, dimension TEXT NOT NULL,
    at TEXT NOT NULL, reading INTEGER NOT NULL, found_at INTEGER NOT NULL, mark TEXT, json TEXT NOT NULL,
    context_json TEXT NOT NULL
  );
  CREATE INDEX findings_by_session ON findings (session);
  CREATE INDEX findings_by_time ON findings (at);
  CREATE INDEX findings_by_mark ON findings (mark);
  CREATE TABLE finding_aliases (
    alias TEXT PRIMARY KEY, finding_id TEXT NOT NULL REFERENCES findings ON UPDATE CASCADE ON DELETE CASCADE
  );
  CREATE INDEX finding_aliases_by_finding ON finding_aliases (finding_id);
  CREATE TABLE fixes (
    id INTEGER PRIMARY KEY, problem_id TEXT NOT NULL, project_id TEXT NOT NULL REFERENCES projects, kind TEXT NOT NULL,
    title TEXT NOT NULL, summary TEXT NOT NULL, applied_at TEXT NOT NULL, findings_json TEXT NOT NULL,
    sessions_json TEXT NOT NULL, receipt_json TEXT NOT NULL, UNIQUE (problem_id, project_id)
  );
  CREATE TABLE forgotten (kind TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (kind, id));
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, started_at INTEGER NOT NULL, ended_at INTEGER, trigger TEXT NOT NULL, model TEXT NOT NULL,
    budget_usd REAL, batches INTEGER NOT NULL DEFAULT 0, findings INTEGER NOT NULL DEFAULT 0, tally_json TEXT NOT NULL,
    outcome TEXT
  );
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY, run_id INTEGER NOT NULL REFERENCES runs, at INTEGER NOT NULL, stage TEXT NOT NULL,
    model TEXT NOT NULL, destination TEXT NOT NULL, bytes INTEGER NOT NULL, hash TEXT NOT NULL, state TEXT NOT NULL,
    input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, cost_usd REAL, failure_kind TEXT, failure TEXT
  );
  CREATE INDEX calls_by_time ON calls (at);
  CREATE INDEX calls_by_run ON calls (run_id);
  `,
  `
  ALTER TABLE logs ADD COLUMN automated INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE logs ADD COLUMN agent_version TEXT;
  ALTER TABLE logs ADD COLUMN agent_model TEXT;
  CREATE TABLE problems (id TEXT PRIMARY KEY, title TEXT, titled_by TEXT NOT NULL, merged_into TEXT);
  CREATE TABLE placements (
    finding_id TEXT PRIMARY KEY REFERENCES findings ON UPDATE CASCADE ON DELETE CASCADE,
    problem_id TEXT REFERENCES problems, "by" TEXT NOT NULL
  ) WITHOUT ROWID;
  CREATE TABLE drafts (
    project_id TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (project_id, kind, key)
  );
  CREATE TABLE answers (
    id INTEGER PRIMARY KEY, question TEXT NOT NULL, session TEXT NOT NULL, project_id TEXT NOT NULL, json TEXT NOT NULL,
    keys_json TEXT NOT NULL
  );
  CREATE TABLE destinations (project_id TEXT NOT NULL, destination TEXT NOT NULL, PRIMARY KEY (project_id, destination));
  INSERT INTO destinations SELECT DISTINCT project_id, destination
    FROM (SELECT DISTINCT project_id, (SELECT max(id) FROM runs WHERE started_at <= found_at) AS run FROM findings)
    JOIN (SELECT DISTINCT run_id, destination FROM calls) ON run_id = run;
  ALTER TABLE logs ADD COLUMN own_project_id TEXT;
  ALTER TABLE findings ADD COLUMN own_project_id TEXT;
  ALTER TABLE fixes RENAME TO old_fixes;
  CREATE TABLE fixes (
    id INTEGER PRIMARY KEY, problem_id TEXT NOT NULL, project_id TEXT NOT NULL REFERENCES projects, kind TEXT NOT NULL,
    title TEXT NOT NULL, summary TEXT NOT NULL, applied_at TEXT NOT NULL, findings_json TEXT NOT NULL,
    sessions_json TEXT NOT NULL, receipt_json TEXT NOT NULL, own_project_id TEXT NOT NULL,
    UNIQUE (problem_id, own_project_id)
  );
  INSERT INTO fixes SELECT *, project_id FROM old_fixes;
  DROP TABLE old_fixes;
  CREATE TABLE project_facts (
    id INTEGER PRIMARY KEY, project TEXT NOT NULL, kind TEXT NOT NULL, hash TEXT NOT NULL, shown TEXT,
    UNIQUE (project, kind, hash)
  );
  CREATE TABLE project_links (
    id INTEGER PRIMARY KEY, "from" TEXT NOT NULL, "to" TEXT NOT NULL, kind TEXT NOT NULL, UNIQUE ("from", "to", kind)
  );
  CREATE TABLE team_sources (id TEXT PRIMARY KEY, person TEXT NOT NULL, stamp TEXT NOT NULL, whole_stamp TEXT NOT NULL);
  CREATE TABLE team_parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL REFERENCES team_sources ON DELETE CASCADE,
    project TEXT NOT NULL, stamp TEXT NOT NULL, unread INTEGER NOT NULL, project_id TEXT NOT NULL REFERENCES projects,
    own_project_id TEXT, UNIQUE (source, project)
  );
  CREATE TABLE team_sessions (
    part INTEGER NOT NULL REFERENCES team_parts ON DELETE CASCADE, session TEXT NOT NULL, counts_as TEXT,
    started_at TEXT, turns INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (part, session)
  );
  CREATE INDEX team_sessions_by_id ON team_sessions (counts_as);
  CREATE TABLE team_findings (
    part INTEGER NOT NULL, session TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, is_new INTEGER NOT NULL,
    mark TEXT, habit TEXT, habit_title TEXT, PRIMARY KEY (part, id),
    FOREIGN KEY (part, session) REFERENCES team_sessions ON DELETE CASCADE
  );
  CREATE INDEX team_findings_by_session ON team_findings (part, session, id);
  CREATE TABLE team_texts (part INTEGER PRIMARY KEY REFERENCES team_parts ON DELETE CASCADE, packed BLOB NOT NULL);
  ALTER TABLE findings ADD COLUMN part INTEGER;
  ALTER TABLE findings ADD COLUMN own_mark TEXT;
  CREATE INDEX findings_by_part ON findings (part, mark, id);
  `,
];
