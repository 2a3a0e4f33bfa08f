why: "The person pastes an error from code that the agent never touched."
findings: []
project: breakwater
steps:
  - prompt: Add a --quiet flag to the sync command.
  - edit: cmd/sync.go
    from: func run(opts Options) error {
    to: func run(opts Options, quiet bool) error {
  - edit: cmd/sync_test.go
    from: run(opts)
    to: run(opts, false)
  - run: go test ./cmd/
    output: ok  breakwater/cmd 0.4s
  - say: sync now takes --quiet.
  - prompt: "web/src/chart.ts:88:3 - error TS2322: Type string is not assignable to type number."
  - edit: web/src/chart.ts
    from: "width: input.value"
    to: "width: Number(input.value)"
  - say: The width came from a text field. I convert it now.
