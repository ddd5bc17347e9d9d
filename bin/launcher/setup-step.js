// No package is installed yet when these run, so they use Node alone.
import { readlinkSync, rmSync, symlinkSync } from 'node:fs';

const RETRY_MS = 200;

export function stop(message) {
  process.stderr.write(`moothall: ${message}\n`);
  process.exit(1);
}

/** Says what it does on stderr, and shows the program's own output only when it fails. */
export async function runStep(description, command, args, options = {}) {
  const { spawnSync } = await import('node:child_process');
  process.stderr.write(`moothall: ${description}…\n`);
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    encoding: 'utf8',
    ...options,
  });
  if (status !== 0)
    stop(`\`${command} ${args.join(' ')}\` failed.\n${error?.message ?? stdout + stderr}`);
}

/** Keeps two launchers from installing into one folder. The lock is a link that names its holder. */
export async function alone(lock, work) {
  while (!tryLock(lock)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  const release = () => rmSync(lock, { force: true });
  process.once('exit', release);
  await work();
  process.off('exit', release);
  release();
}

function tryLock(lock) {
  try {
    symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return false;
  }
}

function isAbandoned(lock) {
  try {
    process.kill(Number(readlinkSync(lock)), 0);
    return false;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}
