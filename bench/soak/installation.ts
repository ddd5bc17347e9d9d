import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openRuntime, type Runtime } from '../../orchestrator/runtime/runtime.ts';
import { ApiClient } from '../../test/support/api/api-client.ts';
import { SECRET } from '../../test/support/api/api.ts';
import { onFinished } from '../../test/support/cleanup.ts';
import { BUILT, NODE_COMPILE_CACHE } from '../../test/support/moothall.ts';
import { startProgram, type Started } from '../../test/support/program.ts';
import { startPostgres, startRedis, type Service } from '../../test/support/services.ts';
import { startProvider, type Provider } from './provider.ts';
import { WORKERS, type Fault } from './schedule.ts';
import { mountSmallDisk, type SmallDisk } from './small-disk.ts';
import { Worker } from './workers.ts';

/** In place of 10 s, so that more sessions are taken over. pg-boss's own API allows no less. */
const LEASE_SECONDS = 4;
/** Low, so that the sessions spread over the workers. */
const SESSIONS_PER_WORKER = 6;

export interface Installation {
  api: ApiClient;
  /** The soak's own connection to the database. */
  runtime: Runtime;
  server: Started;
  workers: Worker[];
  postgres: Service;
  redis: Service;
  provider: Provider;
  disk: SmallDisk;
}

/** The built product, on a Postgres, a Redis, a model and a disk that all belong to this run. */
export async function startInstallation(): Promise<Installation> {
  const required = {
    skip(reason: string): never {
      throw new Error(`${reason}.`);
    },
  };
  const [postgres, redis] = [await startPostgres(required), await startRedis(required)];
  const [provider, disk] = [await startProvider(), await mountSmallDisk()];
  const env = {
    PATH: process.env.PATH,
    NODE_COMPILE_CACHE,
    ...provider.env,
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    MOOTHALL_DATA: disk.inside,
    MOOTHALL_SECRET: SECRET,
    MOOTHALL_CONCURRENCY: String(SESSIONS_PER_WORKER),
  };
  function launch(...args: string[]): Started {
    const started = startProgram('nsenter', [...disk.enter, process.execPath, BUILT, ...args], {
      env,
    });
    onFinished(() => started.stop('SIGKILL'));
    return started;
  }

  const server = launch('serve', '--port', '0', '--no-worker');
  const url = await server.printed(/serving at (\S+)\n/);
  const api = ApiClient.withToken(url, readFileSync(join(disk.outside, 'token'), 'utf8').trim());
  const runtime = await openRuntime({ dataFolder: disk.outside, databaseUrl: postgres.url });
  onFinished(() => runtime.close());
  await runtime.orm.em
    .fork()
    .execute(`update pgboss.queue set heartbeat_seconds = ? where name = 'sessions'`, [
      LEASE_SECONDS,
    ]);

  const workers = Array.from({ length: WORKERS }, () => new Worker(() => launch('worker')));
  for (const worker of workers) await worker.start();
  return { api, runtime, server, workers, postgres, redis, provider, disk };
}

/** Resolves when the fault is over, and the part that it harmed is up again. */
export async function inflict(installation: Installation, fault: Fault): Promise<void> {
  const [harm, mend] = stepsOf(installation, fault);
  await harm();
  await sleep(fault.lastsMs);
  await mend();
}

type Step = () => unknown;

function stepsOf(installation: Installation, fault: Fault): [harm: Step, mend: Step] {
  const { workers, postgres, redis, provider, disk } = installation;
  switch (fault.kind) {
    case 'kill':
      return [() => workers[fault.worker]?.kill(), () => workers[fault.worker]?.start()];
    case 'freeze':
      return [
        () => workers[fault.worker]?.signal('SIGSTOP'),
        () => workers[fault.worker]?.signal('SIGCONT'),
      ];
    case 'postgres':
      return [() => postgres.stop(), () => postgres.start()];
    case 'redis':
      return [() => redis.stop(), () => redis.start()];
    case 'provider':
      return [() => (provider.outage = fault.outage), () => (provider.outage = null)];
    case 'disk':
      return [() => disk.fill(), () => disk.free()];
  }
}
