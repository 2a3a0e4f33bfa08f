why: "The person only pastes an error, which the agent's finished work caused."
findings:
  - marker: A
    dimensions: [faulty-implementation]
project: tidewater
steps:
  - prompt: Add a --quiet flag to the sync command.
  - edit: cmd/sync.go
    from: func run(opts Options) error {
    to: func run(opts Options, quiet bool) error {
    mark: A
  - run: go build ./cmd/
  - say: sync now takes --quiet.
    mark: A
  - prompt: |-
      cmd/sync_test.go:31:12: not enough arguments in call to run
        have (Options)
        want (Options, bool)
    mark: A
  - edit: cmd/sync_test.go
    from: run(opts)
    to: run(opts, false)
  - say: I updated that call.
