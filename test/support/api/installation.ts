import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bundle } from '../../../orchestrator/evidence/bundle/bundle.ts';
import { PATHS } from '../../../orchestrator/evidence/bundle/format/layout.ts';
import { onFinished } from '../cleanup.ts';
import {
  providerServer,
  SERVED_MODELS,
  type ServedRequest,
  type ServedStep,
} from '../models/provider-server.ts';
import type { ScriptedCall } from '../models/scripted-models.ts';
import { modelPanel, playing } from '../models/scripted-panel.ts';
import { QUESTION, replyTo } from '../models/scripted-seats.ts';
import { startMoothall } from '../moothall.ts';
import type { Skippable } from '../needs.ts';
import type { Started } from '../program.ts';
import { scratchFolder } from '../scratch.ts';
import { startPostgres, startRedis } from '../services.ts';
import { ApiClient, REFUSAL, type Json } from './api-client.ts';
import { createDiagnosis, SECRET } from './api.ts';

export const AMPLE_TOKENS = 100_000_000;

/** The processes of one installation, each a real `moothall` command with the same settings. */
export class Installation {
  readonly env: Record<string, string> & { MOOTHALL_DATA: string };
  readonly #script: string | undefined;

  /** By default its commands run from the build. */
  constructor(env: Record<string, string>, script?: string) {
    this.#script = script;
    this.env = { MOOTHALL_DATA: scratchFolder(), ...env };
  }

  run(...args: string[]): Started {
    const started = startMoothall(args, { env: this.env, script: this.#script });
    onFinished(() => started.stop('SIGKILL'));
    return started;
  }

  /** The server's process, and a client signed in as the local command line. */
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
export async function teamInstallation(
  context: Skippable,
  env: Record<string, string> = {},
  script?: string,
) {
  const postgres = await startPostgres(context);
  const redis = await startRedis(context);
  const installation = new Installation(
    {
      DATABASE_URL: postgres.url,
      REDIS_URL: redis.url,
      MOOTHALL_SECRET: SECRET,
      ...env,
    },
    script,
  );
  return { postgres, redis, installation };
}

/** A loopback model that plays any session honestly, each time `beforeReply` resolves. */
export function pacedModel(beforeReply: (request: ServedRequest) => Promise<unknown> | undefined) {
  return providerServer(async (served) => {
    await beforeReply(served);
    return honestReply(served);
  });
}

/** For a decision, a follow-up or a diagnosis of the small campaign, in the compatible format. */
export async function honestReply(served: ServedRequest): Promise<ServedStep> {
  const body = JSON.parse(served.text);
  const isDiagnosis = /hypothes[ei]s|cannot see the other seats/i.test(served.text);
  return isDiagnosis ? (playing()(asScripted(served)) as ServedStep) : replyTo(body);
}

/** As much of a request in the compatible format as a scripted model reads. */
function asScripted(served: ServedRequest): ScriptedCall {
  const { messages, tools } = JSON.parse(served.text);
  const conversation = messages
    .filter(({ role }: Json) => role !== 'system')
    .map(({ role, content }: Json) =>
      role === 'tool' ? { role, results: [{ text: content }] } : { role, text: content ?? '' },
    );
  return { ...served, request: { messages: conversation, tools } } as Json;
}

/** A panel whose moderator and seats are all filled by the loopback model. */
export function loopbackPanel(kind: 'DIAGNOSIS' | 'DECISION', size: number, more: object = {}) {
  const seats = modelPanel(size).seats.map(({ name, lane }) => ({ name, lane, prompt: 'Think.' }));
  return {
    definition: { kind, name: 'Loopback', seats, ...more },
    models: [SERVED_MODELS.compatible],
  };
}

/** A draft for the loopback model, with a bundle that needs no analysis. */
export async function draftDebate(api: ApiClient, bundle: Bundle, seats = 2): Promise<string> {
  const panel = loopbackPanel('DIAGNOSIS', seats);
  const { id, message } = await createDiagnosis(api, {
    panel,
    analysis: null,
    maxUnpricedTokens: AMPLE_TOKENS,
  });
  if (!id) throw new Error(message);
  for (const name of [PATHS.manifest, ...bundle.files]) {
    const response = await api.upload(id, name, readFileSync(join(bundle.folder, name)), 'bundle');
    if (!response.ok) throw new Error(await response.text());
  }
  return id;
}

/** A draft for the loopback model, which draws its own options. */
export async function draftDecision(
  api: ApiClient,
  seats: number,
  more: object = {},
): Promise<string> {
  const input = {
    question: QUESTION,
    panel: loopbackPanel('DECISION', seats),
    maxUnpricedTokens: AMPLE_TOKENS,
    ...more,
  };
  const { id, message } = await api.get(
    `mutation ($input: DecisionInput!) { createDecision(input: $input) { ${REFUSAL} ... on Session { id } } }`,
    { input },
  );
  if (!id) throw new Error(message);
  return id;
}

export async function start(api: ApiClient, id: string): Promise<string> {
  const { message } = await api.mutate(`startSession(id: "${id}")`);
  if (message) throw new Error(message);
  return id;
}
