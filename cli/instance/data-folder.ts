import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OWNER_ONLY = { file: 0o600, folder: 0o700 };

export const TOKEN_FILE = 'token';
export const SECRET_FILE = 'secret';
/** Holds the URL of the server that is running on this data folder. */
export const SERVER_FILE = 'server-url';

export function readPrivate(dataFolder: string, name: string): string | null {
  const path = join(dataFolder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : null;
}

export function writePrivate(dataFolder: string, name: string, text: string): void {
  mkdirSync(dataFolder, { recursive: true, mode: OWNER_ONLY.folder });
  writeFileSync(join(dataFolder, name), `${text}\n`, { mode: OWNER_ONLY.file });
}

/** What the file holds. When there is none, `fresh` goes into it, unless another process is first. */
export function keepPrivate(dataFolder: string, name: string, fresh: string): string {
  const kept = readPrivate(dataFolder, name);
  if (kept !== null) return kept;

  // Linking fails if the name is taken, and never shows a file that is half written.
  const draft = `${name}.${process.pid}`;
  writePrivate(dataFolder, draft, fresh);
  try {
    linkSync(join(dataFolder, draft), join(dataFolder, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(join(dataFolder, draft));
  }
  return keepPrivate(dataFolder, name, fresh);
}
