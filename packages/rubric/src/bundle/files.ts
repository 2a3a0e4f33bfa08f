/** The files of a bundle that hold its state. The event files are named in `@touchstone/views`. */
export const FILES = {
  manifest: 'bundle.json',
  pack: 'pack.yaml',
  responses: 'responses.jsonl',
  judgements: 'judgements.jsonl',
  /** What Touchstone knows of each verdict beyond its row, which the Python tool would drop for an unknown key. */
  notes: 'judgement_notes.jsonl',
  reports: 'reports.jsonl',
  scores: 'scores.csv',
  result: 'result.json',
  scorecard: 'scorecard.md',
} as const;
