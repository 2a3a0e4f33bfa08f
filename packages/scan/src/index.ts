export type { ScannedSession } from './scan-file.js';
export { type Scan, type ScanOptions, scanLogs } from './scan-logs.js';
export { type ScanThreads, serveScans } from './scan-pool.js';
export {
  SIGNAL_KINDS,
  type Signal,
  type SignalCounts,
  type SignalExample,
  type SignalKind,
  type Signals,
  SignalTally,
} from './signals/signal.js';
export { SignalDetector } from './signals/signal-detector.js';
