import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../schema/domain/input-error.ts';
import { startChores } from './chores.ts';
import { serveWebSockets } from './graphql/websocket.ts';
import { createApi } from './graphql/yoga.ts';
import { createApp } from './http/app.ts';
import { createInstance, type InstanceOptions } from './instance.ts';

export interface ServerOptions extends InstanceOptions {
  /** Loopback by default. */
  host?: string;
  /** By default, any that is free. */
  port?: number;
}

export interface RunningServer {
  /** Where this machine reaches it. */
  url: string;
  /** Drops every connection. The parts stay open. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';
/** Long enough for the largest upload on a slow line. Headers keep Node's one minute. */
const REQUEST_TIMEOUT_MS = 60 * 60 * 1000;

const LISTEN_FAULTS = new Map([
  ['EADDRINUSE', 'it is in use. Choose another with --port'],
  ['EACCES', 'this user may not open that port. Choose another with --port'],
  ['EADDRNOTAVAIL', 'that is not an address of this machine. Check --host'],
  ['ENOTFOUND', 'that name is not known. Check --host'],
]);

export async function startServer({
  host = LOOPBACK,
  port = 0,
  ...options
}: ServerOptions): Promise<RunningServer> {
  const instance = createInstance(options);
  const yoga = createApi(instance);
  const answer = getRequestListener(createApp(instance, yoga).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS },
    (request, response) => void answer(request, response),
  );

  await listen(server, host, port);
  const closeSockets = serveWebSockets(server, yoga, instance);
  const stopChores = startChores(instance);

  return {
    url: urlOf(server.address() as AddressInfo),
    async close() {
      const closed = once(server.close(), 'close');
      await Promise.all([closeSockets(), stopChores()]);
      server.closeAllConnections();
      await closed;
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const fault = LISTEN_FAULTS.get((error as NodeJS.ErrnoException).code ?? '');
    throw fault ? new InputError(`Cannot listen on ${host} port ${port}: ${fault}.`) : error;
  }
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://${LOOPBACK}:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}
