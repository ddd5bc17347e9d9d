import { Registry } from 'prom-client';
import { workerMetrics } from '../../../orchestrator/runtime/worker-metrics.ts';
import { InputError } from '../../../schema/domain/input-error.ts';
import { issueOwnerLink } from '../../../server/index.ts';
import { connectionTo } from '../../api/connection.ts';
import { SERVER_FILE, writePrivate } from '../../instance/data-folder.ts';
import { openInstance, type Instance } from '../../instance/open-instance.ts';
import { serveInstance, type LocalServer } from '../../instance/serve-instance.ts';
import { printNote, printResult } from '../../output.ts';
import { stopSignal, untilAborted } from '../../stop-signal.ts';
import type { ServeFlags } from './command.ts';

export async function run(flags: ServeFlags): Promise<void> {
  if (flags.example && !flags.worker)
    throw new InputError('--example needs a worker, so leave out --no-worker.');

  const stop = stopSignal();
  const instance = await openInstance();
  try {
    const metrics = new Registry();
    const server = await serveInstance(instance, { host: flags.host, port: flags.port, metrics });
    writePrivate(instance.settings.dataFolder, SERVER_FILE, server.url);
    const worker = flags.worker
      ? await (
          await import('../../instance/work-for.ts')
        ).workFor(instance, { onEvent: workerMetrics(metrics) })
      : null;
    try {
      await welcome(instance, server, flags);
      await untilAborted(stop);
    } finally {
      await worker?.stop();
      await server.close();
    }
  } finally {
    await instance.runtime.close();
  }
}

async function welcome(
  { settings, runtime }: Instance,
  server: LocalServer,
  flags: ServeFlags,
): Promise<void> {
  if (!flags.worker && runtime.embedded) {
    printNote(
      'No other worker can open the embedded database, so sessions wait until you serve with one.',
    );
  }
  const example = flags.example
    ? await (
        await import('./example.ts')
      ).ensureExample(connectionTo(server.url, server.token), settings.dataFolder)
    : null;

  const url = settings.publicUrl ?? server.url;
  const link = await issueOwnerLink(
    runtime.orm.em,
    url,
    example ? `/sessions/${example}` : undefined,
  );
  printResult(`Moothall is serving at ${url}`);
  if (link) printResult(`To become its owner, open this link. It works once: ${link}`);
}
