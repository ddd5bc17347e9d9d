/** Aborts on Ctrl-C or SIGTERM, so that a command can hand its sessions over before it exits. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.on(name, () => controller.abort());
  return controller.signal;
}
