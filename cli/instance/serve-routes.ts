import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { listen } from '../../server/http/listen.ts';

/** Serves a command's own few routes, apart from the API. */
export async function serveRoutes(
  routes: Hono,
  address: { host?: string; port?: number },
): Promise<{ url: string; close(): void }> {
  const answer = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void answer(request, response));
  const url = await listen(server, address);
  return { url, close: () => server.close().closeAllConnections() };
}
