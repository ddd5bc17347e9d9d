import { readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname } from 'node:path';

const manifestPath = findPackageJSON(import.meta.url);
if (!manifestPath) throw new Error('Moothall has been moved out of its package.');

/** The same folder whether this runs from the source or from `dist/`. */
export const PACKAGE_ROOT = dirname(manifestPath);

export const MANIFEST = JSON.parse(readFileSync(manifestPath, 'utf8')) as {
  version: string;
  description: string;
};
