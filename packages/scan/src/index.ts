export type { ScannedSession } from './scan-file.js';
export type { Scan, ScanOptions } from './scan-logs.js';
export { scanLogs } from './scan-logs.js';
export type { ScanThreads } from './scan-pool.js';
export { serveScans } from './scan-pool.js';
export type { Signal, SignalCounts, SignalExample, SignalKind, Signals } from './signals/signal.js';
export { SIGNAL_KINDS } from './signals/signal.js';
export { SignalDetector } from './signals/signal-detector.js';
export { SignalTally } from './signals/signal-tally.js';
