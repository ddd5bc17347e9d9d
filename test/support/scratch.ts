import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onFinished } from './cleanup.ts';

/** An empty folder that is removed when the current test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'moothall-test-'));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
