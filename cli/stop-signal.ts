import { once } from 'node:events';

/** Aborts on Ctrl-C or SIGTERM, so that a command can hand its sessions over before it exits. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.on(name, () => controller.abort());
  return controller.signal;
}

/** Not `util.aborted`, which holds its listener weakly: after a collection, SIGTERM would do nothing. */
export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
