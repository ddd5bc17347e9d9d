import { join } from 'node:path';
import {
  ensureLocalAccount,
  newToken,
  startServer,
  type RunningServer,
} from '../../server/index.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { keepPrivate, TOKEN_FILE } from './data-folder.ts';
import type { Instance } from './open-instance.ts';

export interface LocalServer extends RunningServer {
  /** Signs the command line in as the instance's owner. */
  token: string;
}

/** Listens on a free loopback port unless `address` says otherwise. */
export async function serveInstance(
  { settings, runtime, secret, models }: Instance,
  address: { host?: string; port?: number } = {},
): Promise<LocalServer> {
  const token = keepPrivate(settings.dataFolder, TOKEN_FILE, newToken());
  await ensureLocalAccount(runtime.orm.em, token);

  const { publicUrl, behindProxy, webhookOrigins } = settings;
  const server = await startServer({
    parts: { runtime, secret, models },
    clientFolder: join(PACKAGE_ROOT, 'dist', 'client'),
    publicUrl,
    behindProxy,
    webhookOrigins,
    ...address,
  });
  return { ...server, token };
}
