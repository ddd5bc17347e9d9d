import type { Worker } from '../../orchestrator/worker.ts';
import { openInstance } from '../instance/open-instance.ts';
import { serveInstance } from '../instance/serve-instance.ts';
import { ApiClient } from './client.ts';
import type { Connection } from './connection.ts';

/** A server for this command alone, with a worker that touches no session but the command's own. */
export async function connectInProcess(): Promise<Connection> {
  const instance = await openInstance({ quiet: true });
  const server = await serveInstance(instance);
  let worker: Worker | undefined;

  return {
    api: new ApiClient(server.url, server.token),
    outlivesCommand: false,
    async work(sessionId) {
      const { workFor } = await import('../instance/work-for.ts');
      worker = await workFor(instance, { serves: (id) => id === sessionId });
    },
    async close() {
      await worker?.stop();
      await server.close();
      await instance.runtime.close();
    },
  };
}
