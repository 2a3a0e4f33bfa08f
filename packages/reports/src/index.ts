export type { StoreSourceOptions } from './monitor/store-source.js';
export { storeSource } from './monitor/store-source.js';
export type { ReportOptions } from './report/build-report.js';
export { buildReport } from './report/build-report.js';
