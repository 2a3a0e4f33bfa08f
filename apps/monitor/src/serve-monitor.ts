import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { createMonitor, type MonitorOptions } from './create-monitor.js';

const ADDRESS = '127.0.0.1';

export class PortError extends Error {
  override readonly name = 'PortError';
  readonly fault = 'run';

  constructor(port: number, code: string | undefined) {
    const why = code === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${code})`;
    super(`Port ${port} ${why}: choose another with --port, or 0 for any free one.`);
  }
}

export interface ServedMonitor {
  /** With its token, if the view is private. */
  readonly url: string;
  close(): Promise<void>;
}

/** Serves a view on 127.0.0.1, by default on any free port. Throws a `PortError` if it cannot listen. */
export async function serveMonitor({
  port = 0,
  ...options
}: MonitorOptions & { readonly port?: number }): Promise<ServedMonitor> {
  const monitor = createMonitor(options);
  // The adapter would otherwise replace `Request` and `Response` for the model clients in this process too.
  const server = createServer(getRequestListener(monitor.app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, ADDRESS), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new PortError(port, error.code);
  });
  // A connection that cannot be accepted, as when descriptors run out, must not end the run.
  server.on('error', () => {});
  setImmediate(monitor.refresh);
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/${monitor.search}`,
    async close() {
      const closed = once(server.close(), 'close');
      await monitor.close();
      await nextTurn();
      server.closeAllConnections();
      await closed;
    },
  };
}
