packages:
  - apps/*
  - packages/*
  - tooling/*

# A dependency that needs a newer Node fails the install, not the user's first run.
engineStrict: true

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - better-sqlite3
  - esbuild

catalog:
  better-sqlite3: 12.11.1
  yaml: 2.9.1
  zod: 4.6.7
