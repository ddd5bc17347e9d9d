import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';
import type { Bundle } from '../../orchestrator/evidence/bundle/bundle.ts';
import { PATHS } from '../../orchestrator/evidence/bundle/format/layout.ts';
import { ApiClient } from './api-client.ts';
import { createDiagnosis } from './api.ts';
import { startMoothall } from './moothall.ts';
import type { Started } from './program.ts';
import { providerServer, SERVED_MODELS, type ServedRequest } from './provider-server.ts';
import { scratchFolder } from './scratch.ts';
import { playing } from './scripted-panel.ts';
import { startPostgres, startRedis } from './services.ts';

/** The processes of one installation, each a real `moothall` command with the same settings. */
export class Installation {
  readonly env: Record<string, string> & { MOOTHALL_DATA: string };

  constructor(env: Record<string, string>) {
    this.env = { MOOTHALL_DATA: scratchFolder(), ...env };
  }

  run(...args: string[]): Started {
    const started = startMoothall(args, { env: this.env });
    onTestFinished(async () => {
      await started.stop('SIGKILL');
    });
    return started;
  }

  /** The server's process, and the local command line's way to it. */
  async serve(...flags: string[]): Promise<{ server: Started; api: ApiClient }> {
    const server = this.run('serve', '--port', '0', ...flags);
    const url = await server.printed(/serving at (\S+)\n/);
    const token = readFileSync(join(this.env.MOOTHALL_DATA, 'token'), 'utf8').trim();
    return { server, api: ApiClient.withToken(url, token) };
  }

  async worker(...flags: string[]): Promise<Started> {
    const worker = this.run('worker', ...flags);
    await worker.printed(/is taking sessions/);
    return worker;
  }
}

/** An installation on a Postgres and a Redis of its own, with no process running yet. */
export async function teamInstallation(context: TestContext, env: Record<string, string> = {}) {
  const postgres = await startPostgres(context);
  const redis = await startRedis(context);
  const installation = new Installation({
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    MOOTHALL_SECRET: 'a secret that only these tests use',
    ...env,
  });
  return { postgres, redis, installation };
}

/** A loopback model that debates the small campaign honestly, each time `beforeReply` resolves. */
export function pacedModel(beforeReply: (request: ServedRequest) => Promise<unknown> | undefined) {
  const reply = playing();
  return providerServer(async (served) => {
    await beforeReply(served);
    const { messages, tools } = JSON.parse(served.text);
    const conversation = messages
      .filter(({ role }) => role !== 'system')
      .map(({ role, content }) =>
        role === 'tool' ? { role, results: [{ text: content }] } : { role, text: content ?? '' },
      );
    return reply({ ...served, request: { messages: conversation, tools } });
  });
}

/** A draft for the loopback model, with a bundle that needs no analysis. */
export async function draftDebate(api: ApiClient, bundle: Bundle): Promise<string> {
  const seats = ['A', 'B'].map((letter) => ({
    name: `Seat ${letter}`,
    lane: 'Everything',
    prompt: 'Think.',
  }));
  const panel = {
    definition: { kind: 'DIAGNOSIS', name: 'Pair', seats },
    models: [SERVED_MODELS.compatible],
  };
  const { id, message } = await createDiagnosis(api, {
    panel,
    analysis: null,
    maxUnpricedTokens: 100_000_000,
  });
  if (!id) throw new Error(message);
  for (const name of [PATHS.manifest, ...bundle.files]) {
    const response = await api.upload(id, name, readFileSync(join(bundle.folder, name)), 'bundle');
    if (!response.ok) throw new Error(await response.text());
  }
  return id;
}

export async function start(api: ApiClient, id: string): Promise<string> {
  const { message } = await api.mutate(`startSession(id: "${id}")`);
  if (message) throw new Error(message);
  return id;
}
