// The one way to keep users' data in a place for a while. A killed process runs no `finally`, so
// another process, the cleaner, is told of each place and removes what is left when this one has gone.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CleanerMessage } from './cleaner.ts';

export interface Temporary {
  path: string;
  remove(this: void): Promise<void>;
}

const CLEANER = fileURLToPath(new URL(`cleaner${extname(import.meta.url)}`, import.meta.url));
const OWNER_ONLY = 0o700;
/** An idle cleaner takes 50 MB. This is long enough for the turns of a session to share one. */
const IDLE_MS = 60_000;

const held = new Set<string>();
let toCleaner: Socket | undefined;
let idle: NodeJS.Timeout | undefined;

/** Has whatever is put at this path removed when this process ends, however it ends. */
export async function temporary(given: string): Promise<Temporary> {
  const path = resolve(given);
  clearTimeout(idle);
  const untold = toCleaner?.writable ? [path] : [...held, path];
  if (!toCleaner?.writable) toCleaner = startCleaner();
  held.add(path);
  await tell({ hold: untold });
  return {
    path,
    async remove() {
      // A place that could not be made, as under a file, must not hide the error that says so.
      if (existsSync(path)) await rm(path, { recursive: true, force: true });
      if (!held.delete(path)) return;
      if (held.size === 0) idle = setTimeout(() => toCleaner?.end(), IDLE_MS).unref();
      await tell({ forget: path });
    },
  };
}

/** An empty folder in the system's temporary folder, which only this user can open. */
export async function temporaryFolder(): Promise<Temporary> {
  const folder = await temporary(join(tmpdir(), `moothall-temporary-${randomUUID()}`));
  await mkdir(folder.path, { mode: OWNER_ONLY });
  return folder;
}

export async function removedAfter<T>(
  place: Promise<Temporary>,
  work: (path: string) => Promise<T>,
): Promise<T> {
  const { path, remove } = await place;
  try {
    return await work(path);
  } finally {
    await remove();
  }
}

/** For the `stdio` of a child that may write to a temporary place: the cleaner then waits for it too. */
export function cleanerPipe(): Socket | 'ignore' {
  return toCleaner?.writable ? toCleaner : 'ignore';
}

/** Work goes on without a cleaner that cannot start or was killed, and the next place starts another. */
function startCleaner(): Socket | undefined {
  const cleaner = spawn(process.execPath, [CLEANER, resolve(tmpdir())], {
    // Out of reach of a signal to the process group, and holding no folder or output open.
    detached: true,
    cwd: parse(CLEANER).root,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { SystemRoot: process.env.SystemRoot },
    windowsHide: true,
  });
  cleaner.on('error', () => {}).unref();
  return (cleaner.stdin as Socket | undefined)?.on('error', () => {}).unref();
}

function tell(message: CleanerMessage): Promise<unknown> {
  return new Promise((told) => {
    if (toCleaner?.writable) toCleaner.write(`${JSON.stringify(message)}\n`, told);
    else told(null);
  });
}
