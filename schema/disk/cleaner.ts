// The process that `temporary.ts` starts. Its input ends when that process and its children have
// gone, or when it has held nothing for a while.

import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export type CleanerMessage = { hold: string[] } | { forget: string };

/** Only a name that no person would choose: `moothall-bundle-backup` may be a user's own. */
const OUR_FOLDER = /^moothall-temporary-[\da-f-]{36}$/;
const HOUR_MS = 3_600_000;
/** Far longer than any work that has a temporary folder. */
const ABANDONED_MS = 24 * HOUR_MS;

// A service manager signals every process of a service at once.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes what was left when a cleaner died with its process, as in a power cut. */
async function sweep(folder: string): Promise<void> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => OUR_FOLDER.test(name));
  await Promise.allSettled(
    names.map(async (name) => {
      const { uid, mtimeMs } = await lstat(join(folder, name));
      const isOurs = uid === (process.getuid?.() ?? uid);
      if (isOurs && Date.now() - mtimeMs > ABANDONED_MS) await remove(join(folder, name));
    }),
  );
}

const [temporaryFolder = ''] = process.argv.slice(2);
void sweep(temporaryFolder);
setInterval(() => void sweep(temporaryFolder), HOUR_MS).unref();

const held = new Set<string>();
for await (const line of createInterface({ input: process.stdin })) {
  const message = parsed(line);
  if ('forget' in message) held.delete(message.forget);
  else for (const path of message.hold) held.add(path);
}
await Promise.allSettled([...held].map(remove));

/** A kill can cut the last line short. Nothing was yet put where that one points. */
function parsed(line: string): CleanerMessage {
  try {
    return JSON.parse(line) as CleanerMessage;
  } catch {
    return { hold: [] };
  }
}
