import { hash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  openRuntime,
  type Runtime,
  type RuntimeOptions,
} from '../../orchestrator/runtime/runtime.ts';

const ROOT = join(import.meta.dirname, '../..');
const CACHE = join(ROOT, 'node_modules/.cache/moothall');
const MIGRATIONS = join(ROOT, 'migrations');

/** Gives a data folder a migrated, empty database, which is much quicker than making one. */
export async function copyTemplateDatabase(dataFolder: string): Promise<string> {
  cpSync(join(await template(), 'database'), join(dataFolder, 'database'), { recursive: true });
  return dataFolder;
}

/** An embedded runtime in a folder of its own, which `close` removes. Share one in a test file. */
export async function openTestRuntime(options: Partial<RuntimeOptions> = {}): Promise<Runtime> {
  const dataFolder = await copyTemplateDatabase(mkdtempSync(join(tmpdir(), 'moothall-test-')));
  const runtime = await openRuntime({ ...options, dataFolder });
  return {
    ...runtime,
    async close() {
      await runtime.close();
      await rm(dataFolder, { recursive: true, force: true });
    },
  };
}

async function template(): Promise<string> {
  const folder = join(CACHE, `template-${templateVersion()}`);
  if (existsSync(folder)) return folder;

  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  await (await openRuntime({ dataFolder: draft })).close();
  // Another test file may have finished the same template first.
  await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
  return folder;
}

/** `npm ci` empties the cache, so only our own sources can make a template stale. */
function templateVersion(): string {
  const migrations = readdirSync(MIGRATIONS).map((name) => join(MIGRATIONS, name));
  const sources = [...migrations, join(ROOT, 'orchestrator/runtime/job-queue.ts')];
  return hash('sha1', sources.map((path) => readFileSync(path, 'utf8')).join());
}
