import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite, types } from '@electric-sql/pglite';
import { dataDir as emptyCluster } from '@electric-sql/pglite-prepopulatedfs';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { createPostgreSqlTypeParsers, MikroORM } from '@mikro-orm/pglite';
import { fromPglite } from 'pg-boss';
import { flushAll, flushFolder, makeFolder, writeDurably } from '../disk/durable.ts';
import { assertRoom, hasRoom, isDiskFull } from '../disk/room.ts';
import { InputError } from '../domain/common/input-error.ts';
import { type Database, migrate, ORM_OPTIONS } from './database.ts';
import { DURABLE_START_PARAMS, DurableFiles } from './durable-pglite.ts';
import { lockFolder } from './folder-lock.ts';

export const CLUSTER_FOLDER = 'database';
/** Keeps a forgotten DATABASE_URL from starting a second history beside the one in Postgres. */
export const MOVED_MARK = 'moved-to-postgres';

const OWNER_ONLY = 0o700;
/** Postgres's own data types have lower ids. */
const FIRST_GENERATED_TYPE = 10_000;
const VACUUM_EVERY_MS = 10 * 60 * 1000;
const CHECK_LOG_EVERY_MS = 5000;
/** One segment of the write-ahead log. */
const CHECKPOINT_AFTER_BYTES = 16 * 2 ** 20;

/** Opens the database in a data folder, or makes it. Throws `FolderInUseError` if it is open already. */
export async function openPglite(dataFolder: string): Promise<Database> {
  if (existsSync(join(dataFolder, MOVED_MARK)))
    throw new InputError(
      `The installation in ${dataFolder} has moved to Postgres. Run Moothall with its DATABASE_URL and MOOTHALL_SECRET.`,
    );
  await makeFolder(dataFolder, OWNER_ONLY);
  const unlock = lockFolder(dataFolder);
  const pglite = await openCluster(join(dataFolder, CLUSTER_FOLDER)).catch((error: unknown) => {
    unlock();
    // PGlite does not say why it could not start.
    assertRoom(dataFolder);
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
    const stopUpkeep = startUpkeep(pglite, dataFolder);
    return {
      orm,
      embedded: true,
      jobsConnection,
      migrated,
      close: () => stopUpkeep().finally(close),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** PGlite has no background processes, so nothing else vacuums or takes checkpoints. */
function startUpkeep(pglite: PGlite, dataFolder: string): () => Promise<void> {
  async function ifRoom(work: (pglite: PGlite) => Promise<unknown>): Promise<void> {
    try {
      if (hasRoom(dataFolder)) await work(pglite);
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
  }
  const timers = [
    setInterval(() => void ifRoom(vacuum), VACUUM_EVERY_MS).unref(),
    setInterval(() => void ifRoom(checkpointIfDue), CHECK_LOG_EVERY_MS).unref(),
  ];
  return async () => {
    for (const timer of timers) clearInterval(timer);
    await ifRoom(vacuum);
  };
}

/** Every step of a session leaves a dead row in these tables. */
function vacuum(pglite: PGlite): Promise<unknown> {
  return pglite.exec('vacuum snapshots, sessions');
}

/** A checkpoint lets Postgres reuse the log before it, and shortens the recovery from a crash. */
async function checkpointIfDue(pglite: PGlite): Promise<void> {
  const { rows } = await pglite.query(
    'select from pg_control_checkpoint() where pg_current_wal_lsn() - redo_lsn > $1',
    [CHECKPOINT_AFTER_BYTES],
  );
  if (rows.length > 0) await pglite.exec('checkpoint');
}

async function openCluster(dataDir: string): Promise<PGlite> {
  // A process that is killed while it makes the cluster leaves this mark, and half a cluster.
  const unfinished = `${dataDir}.unfinished`;
  if (existsSync(unfinished)) await rm(dataDir, { recursive: true, force: true });
  const isNew = !existsSync(dataDir);
  if (isNew) await writeDurably(unfinished, '');

  // V8's optimising compiler takes 600 MB and seconds of CPU for Postgres's largest functions,
  // which queries as short as ours never win back. Its baseline compiler is enough.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  const pglite = await PGlite.create({
    fs: new DurableFiles(dataDir),
    extensions: { pg_trgm },
    startParams: DURABLE_START_PARAMS,
    // Unpacking a ready-made cluster takes a fraction of the time of running initdb.
    loadDataDir: isNew ? await emptyCluster() : undefined,
    parsers: createPostgreSqlTypeParsers(
      (text) => types.arrayParser(text, String, types.TEXT) as string[],
    ),
  });
  // PGlite copies its table of parsers for each query. Most are for arrays of whole rows, which we never read.
  pglite.parsers = Object.fromEntries(
    Object.entries(pglite.parsers).filter(([type]) => Number(type) < FIRST_GENERATED_TYPE),
  );
  if (isNew) {
    await flushAll(dataDir);
    await rm(unfinished);
    await flushFolder(dirname(dataDir));
  }
  return pglite;
}
