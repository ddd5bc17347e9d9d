import { type DuckDBDataChunk, DuckDBInstance, quotedString } from '@duckdb/node-api';
import type { ColumnCells } from '../../grid.ts';
import { emptyColumns } from '../bulk-columns.ts';
import { isSpecialLabel, type RowPattern } from './row-pattern.ts';

export interface RegularRows {
  path: string;
  delimiter: string;
  pattern: RowPattern;
  /** How many lines to pass over, and how many must follow. */
  skip: number;
  count: number;
}

/** Loads the rest of a UTF-8 file at DuckDB's speed. Null unless every line is a regular row. */
export async function loadRegular(rows: RegularRows): Promise<ColumnCells[] | null> {
  // DuckDB would take these in a path as a pattern that names other files.
  if (/[*?[]/.test(rows.path)) return null;
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
  });
  const connection = await instance.connect();
  const columns = emptyColumns(rows.pattern.length, rows.count);
  let loaded = 0;
  try {
    for await (const chunk of await connection.stream(queryFor(rows))) {
      if (!copyChunk(chunk, columns, loaded)) return null;
      loaded += chunk.rowCount;
    }
    // Empty lines are dropped without a word, and would move every later row's lineage.
    return loaded === rows.count ? columns : null;
  } catch {
    // The slower reader takes over, and either copes with the row or names its fault.
    return null;
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

function queryFor({ path, delimiter, pattern, skip }: RegularRows): string {
  const decimal = pattern.includes(',') ? ',' : '.';
  const types = pattern.map((mark, at) => `c${at}: '${mark === decimal ? 'DOUBLE' : 'VARCHAR'}'`);
  return `SELECT * FROM read_csv(${quotedString(path)}, auto_detect = false, header = false,
    compression = 'none', hive_partitioning = false, skip = ${skip}, delim = ${quotedString(delimiter)},
    quote = '"', escape = '"', decimal_separator = '${decimal}', columns = {${types.join(', ')}})`;
}

/** False if the chunk holds something that only the slower reader reads rightly. */
function copyChunk(
  chunk: DuckDBDataChunk,
  columns: readonly ColumnCells[],
  start: number,
): boolean {
  const { rowCount } = chunk;
  const isFilled = new Uint8Array(rowCount);
  for (const [at, { numbers, written, writtenRows }] of columns.entries()) {
    const vector = chunk.getColumnVector(at);
    for (let row = 0; row < rowCount; row++) {
      const value = vector.getItem(row);
      if (value === null) continue;
      isFilled[row] = 1;
      if (typeof value === 'number') {
        if (Math.abs(value) === Infinity) return false;
        numbers[start + row] = value;
      } else if (typeof value === 'string') {
        if (at === 0 && isSpecialLabel(value)) return false;
        written.push(value);
        writtenRows.push(start + row);
      }
    }
  }
  return !isFilled.includes(0);
}
