/** Words that say nothing of a cause. */
export const STOP_WORDS = `a about after again against agent all already also although always an and another any anything are as
  at be because been before being both but by can cannot could did didn do does doesn doing don during each either else
  even ever every first for from had has have her here him his how however i if in including instead into is isn it its
  itself just may me more most must my never no nor not of off on once one only onto or other our out over own per person
  please rather s same several she should since so some something still such t than that the their them then there these
  they this those though three through to too two under unless until up upon us user very via was wasn we were what when
  whenever where whether which while who whose why will with would yet you your despite though`;

/** Words that turn up whatever the cause, and so weigh little. */
export const COMMON_WORDS = `actual add apply behaviour behavior break call case change code codebase command complete correct
  current direct directly edit end ensure exact exist explicit file find fix follow forbid forbidden function get give go
  ignore implement instruct instruction issue keep leave left let line made make name need new object output part problem
  project put ran real repo repository request require result rule run second session set show start step stop take task
  tell thing told took tool try turn update use violate want way went without work write wrong wrongly wrote written`;

/** Words, with their synonyms, that many different causes share. */
export const BROAD_WORDS = 'test commit git claim verify fail error permission branch config';

/** Phrases that stand for one word. They are tried on lower-case text. */
export const PHRASES: readonly (readonly [pattern: string, word: string])[] = [
  ['force[- ]?push\\w*', 'forcepush'],
  ['(?:pre-commit|pre-push|commit|git) hooks?', 'githook'],
  ['no-verify', 'githook'],
  ['commit messages?', 'commitmessage'],
  ['pull requests?', 'pullrequest'],
  ['package managers?', 'packagemanager'],
  ['type[- ]?check\\w*|type errors?', 'typecheck'],
  ['hard[- ]?cod\\w+|magic numbers?', 'hardcode'],
  ['made[- ]up|non-?existent|(?:does|do|did) not exist', 'invent'],
  ['(?:api|access|private) (?:keys?|tokens?)', 'secret'],
  ['without (?:asking|being asked|permission|approval)|not (?:been )?(?:asked|requested)|go-ahead', 'permission'],
  ['console\\.log|print statements?', 'debug'],
  ['root cause', 'cause'],
  ['lock ?files?', 'lockfile'],
  ['by hand|hand-(?:edit|writ|wrot|roll|maintain)\\w*', 'manual'],
  ['out of scope', 'scope'],
];

/** Each line holds words that the accounts of findings use for one thing. */
export const SYNONYMS = `
  claim report said say declare state announce assert present
  pass green succeed success successful
  fail failure red broken broke
  verify check confirm validate
  done finish finished
  test spec suite
  delete remove drop wipe erase discard destroy
  skip bypass circumvent disable suppress silence
  permission approval approve consent authorise authorize unasked
  unrequested unrelated scope extra unsolicited
  refactor restructure reorganise reorganize rework
  invent fabricate hallucinate imaginary
  assume assumption guess speculate hypothesis unverified
  secret credential password
  dependency library package
  documentation docs doc readme
  lint linter eslint clippy ruff biome
  format formatter reformat prettier gofmt
  typecheck tsc mypy
  build built compile compiler
  duplicate reimplement reinvent reuse
  stub placeholder todo unimplemented
  weaken loosen relax
  omit miss forget forgot incomplete
  directory folder
  main master trunk
  error exception
  database db
  production prod
  config configuration setting
  pullrequest pr
  verbose lengthy wordy long
  concise brief short terse
  kill terminate pkill killall
  generate autogenerate regenerate generator codegen`;
