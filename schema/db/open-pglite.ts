import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite, types } from '@electric-sql/pglite';
import { dataDir as emptyCluster } from '@electric-sql/pglite-prepopulatedfs';
import { createPostgreSqlTypeParsers, MikroORM } from '@mikro-orm/pglite';
import { fromPglite } from 'pg-boss';
import { type Database, migrate, ORM_OPTIONS } from './database.ts';
import { lockFolder } from './folder-lock.ts';

const OWNER_ONLY = 0o700;
const VACUUM_EVERY_MS = 10 * 60 * 1000;

/** Opens the database in a data folder, or makes it. Throws `FolderInUseError` if it is open already. */
export async function openPglite(dataFolder: string): Promise<Database> {
  mkdirSync(dataFolder, { recursive: true, mode: OWNER_ONLY });
  const unlock = lockFolder(dataFolder);
  const pglite = await openCluster(join(dataFolder, 'database')).catch((error: unknown) => {
    unlock();
    throw error;
  });
  const orm = await MikroORM.init({
    ...ORM_OPTIONS,
    dbName: 'postgres',
    driverOptions: { pglite: () => pglite },
  });

  async function close(): Promise<void> {
    await orm.close();
    await pglite.close();
    unlock();
  }

  try {
    const migrated = await migrate(orm);
    const jobsConnection = { db: fromPglite(pglite), backend: 'pglite' } as const;
    const stopVacuuming = keepVacuumed(pglite);
    return {
      orm,
      embedded: true,
      jobsConnection,
      migrated,
      close: () => stopVacuuming().finally(close),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** PGlite runs no autovacuum, and every step of a session leaves a dead row in these tables. */
function keepVacuumed(pglite: PGlite): () => Promise<void> {
  const vacuum = (): Promise<unknown> => pglite.exec('vacuum snapshots, sessions');
  const timer = setInterval(() => void vacuum(), VACUUM_EVERY_MS).unref();
  return async () => {
    clearInterval(timer);
    await vacuum();
  };
}

async function openCluster(dataDir: string): Promise<PGlite> {
  // A process that is killed while it makes the cluster leaves this mark, and half a cluster.
  const unfinished = `${dataDir}.unfinished`;
  if (existsSync(unfinished)) rmSync(dataDir, { recursive: true, force: true });
  const isNew = !existsSync(dataDir);
  if (isNew) writeFileSync(unfinished, '');

  const pglite = await PGlite.create({
    dataDir,
    // Unpacking a ready-made cluster takes a fraction of the time of running initdb.
    loadDataDir: isNew ? await emptyCluster() : undefined,
    parsers: createPostgreSqlTypeParsers(
      (text) => types.arrayParser(text, String, types.TEXT) as string[],
    ),
  });
  rmSync(unfinished, { force: true });
  return pglite;
}
