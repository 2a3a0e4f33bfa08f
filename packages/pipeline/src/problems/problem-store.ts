import type { Ledger } from '@touchstone/ledger';

/** What problems are read from: a `Ledger`, or a `StoreReader`. */
export interface ProblemStore {
  readonly findings: Pick<Ledger['findings'], 'list' | 'pages' | 'get'>;
  readonly logs: Ledger['logs'];
  readonly projectRecords?: Pick<Ledger['projectRecords'], 'read'>;
}
