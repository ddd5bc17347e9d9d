const RELAUNCHED = 'MOOTHALL_RELAUNCHED';

/** Runs a program in this one's place: it gets our signals, and we end as it does. */
export async function handOver(command, args, options) {
  const { spawn } = await import('node:child_process');
  const child = spawn(command, args, options);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    for (const one of signals) process.removeAllListeners(one);
    if (signal) process.kill(process.pid, signal);
    else process.exit(code);
  });
}

/** Runs this same script again on another Node. */
export function relaunchOn(node) {
  return handOver(node, process.argv.slice(1), {
    env: { ...process.env, [RELAUNCHED]: '1' },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
}

/** SIGKILL cannot be passed on, so a relaunched process watches its channel to the launcher instead. */
export function dieWithParent() {
  if (!process.env[RELAUNCHED]) return;
  delete process.env[RELAUNCHED];
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
}
