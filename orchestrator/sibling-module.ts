import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path of a module to run as a child process: `.ts` beside the source, `.js` once it is built. */
export function siblingModule(name: string, importMetaUrl: string): string {
  return fileURLToPath(new URL(name + extname(importMetaUrl), importMetaUrl));
}
