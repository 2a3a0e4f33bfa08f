export { tailFile } from '@touchstone/host';
export { createMonitor, type Monitor, type MonitorOptions } from './create-monitor.js';
export { PortError, type ServedMonitor, serveMonitor } from './serve-monitor.js';
