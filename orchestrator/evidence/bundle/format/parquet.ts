import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  type DuckDBConnection,
  DuckDBInstance,
  quotedIdentifier,
  quotedString,
} from '@duckdb/node-api';

export type Cell = string | number | null;

/** A table that is small enough to hold as rows. */
export interface SmallTable {
  columns: Record<string, 'VARCHAR' | 'DOUBLE'>;
  rows: Cell[][];
}

/** One thread writes the same bytes each time. */
export async function withDatabase<T>(
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const database = await DuckDBInstance.create(':memory:', {
    threads: '1',
    temp_directory: '',
    autoinstall_known_extensions: 'false',
  });
  const connection = await database.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    database.closeSync();
  }
}

/** SQL that reads just this file: DuckDB would take `*` and `[` as a pattern, and `a=b/` as a column. */
export function parquetAt(path: string, options = ''): string {
  const literal = path.replaceAll(/[*?[]/g, '[$&]');
  return `read_parquet(${quotedString(literal)}, hive_partitioning = false${options})`;
}

export async function copyToParquet(
  connection: DuckDBConnection,
  query: string,
  path: string,
  options = '',
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await connection.run(`COPY (${query}) TO ${quotedString(path)} (FORMAT parquet${options})`);
}

export async function writeSmallTable(
  connection: DuckDBConnection,
  { columns, rows }: SmallTable,
  path: string,
): Promise<void> {
  const declared = Object.entries(columns).map(
    ([name, type]) => `${quotedIdentifier(name)} ${type}`,
  );
  await connection.run(`CREATE OR REPLACE TABLE small (${declared.join(', ')})`);
  const appender = await connection.createAppender('small');
  for (const row of rows) {
    for (const cell of row) {
      if (cell === null) appender.appendNull();
      else if (typeof cell === 'number') appender.appendDouble(cell);
      else appender.appendVarchar(cell);
    }
    appender.endRow();
  }
  appender.closeSync();
  await copyToParquet(connection, 'FROM small', path);
}
