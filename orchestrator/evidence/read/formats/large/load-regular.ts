import {
  DuckDBDoubleVector,
  DuckDBInstance,
  type DuckDBVector,
  quotedString,
} from '@duckdb/node-api';
import type { ColumnCells } from '../../grid.ts';
import { PLAIN_DATE } from '../../values/dates.ts';
import { columnsFor, isSpecialLabel, type RowPattern } from './row-pattern.ts';

export interface RegularRows {
  path: string;
  delimiter: string;
  pattern: RowPattern;
  /** How many lines to pass over, and how many must follow. */
  skip: number;
  count: number;
}

const MOST_KNOWN_TEXTS = 10_000;

/** Loads the rest of a UTF-8 file at DuckDB's speed. Null unless every line is a regular row. */
export async function loadRegular(rows: RegularRows): Promise<ColumnCells[] | null> {
  // DuckDB would take these in a path as a pattern that names other files.
  if (/[*?[]/.test(rows.path)) return null;
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
  });
  const connection = await instance.connect();
  const columns = columnsFor(rows.pattern, rows.count);
  const known = new Map<number, string>();
  let loaded = 0;
  try {
    for await (const chunk of await connection.stream(queryFor(rows))) {
      let next = 0;
      for (const [at, column] of columns.entries()) {
        const doubles = chunk.getColumnVector(next++);
        if (!(doubles instanceof DuckDBDoubleVector)) return null;
        if (rows.pattern[at] === null)
          copyTexts(
            { hashes: doubles, texts: chunk.getColumnVector(next++), known },
            column,
            loaded,
          );
        else if (!copyNumbers(doubles, column.numbers, loaded)) return null;
      }
      loaded += chunk.rowCount;
    }
  } catch {
    // The slower reader takes over, and either copes with the row or names its fault.
    return null;
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
  // Empty lines are dropped without a word, and would move every later row's lineage.
  return loaded === rows.count && !hasSpecialLabel(columns) ? columns : null;
}

/** Selects a double for each column: its number, its time, or a hash that its text follows. */
function queryFor({ path, delimiter, pattern, skip }: RegularRows): string {
  const decimal = pattern.includes(',') ? ',' : '.';
  const types = pattern.map((kind, at) => `c${at}: '${kind === decimal ? 'DOUBLE' : 'VARCHAR'}'`);
  const selected = pattern.map((kind, at) => {
    if (kind === null) return `(hash(c${at}) >> 11)::DOUBLE, c${at}`;
    if (kind === decimal) return `coalesce(c${at}, 'nan')`;
    if (kind === '.' || kind === ',') return `coalesce(c${at}::DOUBLE, 'nan')`;
    return `CASE WHEN regexp_full_match(c${at}, '${PLAIN_DATE[kind].source}')
      THEN epoch_us(c${at}::TIMESTAMP) / 1000 ELSE 'inf'::DOUBLE END`;
  });
  const filled = pattern.map((_, at) => `nullif(c${at} IS NOT NULL, false)`);
  return `SELECT ${selected.join(', ')} FROM read_csv(${quotedString(path)}, auto_detect = false,
    header = false, compression = 'none', hive_partitioning = false, skip = ${skip},
    delim = ${quotedString(delimiter)}, quote = '"', escape = '"', decimal_separator = '${decimal}',
    columns = {${types.join(', ')}}) WHERE coalesce(${filled.join(', ')}, false)`;
}

/** False at an infinity, which stands for a cell that only the slower reader reads rightly. */
function copyNumbers(doubles: DuckDBDoubleVector, numbers: Float64Array, start: number): boolean {
  const { itemCount } = doubles;
  for (let row = 0; row < itemCount; row++) {
    const number = doubles.getItem(row) ?? NaN;
    if (Math.abs(number) === Infinity) return false;
    numbers[start + row] = number;
  }
  return true;
}

/** Fetching a text is slow, and most repeat, so each is fetched once and then known by its hash. */
function copyTexts(
  {
    hashes,
    texts,
    known,
  }: { hashes: DuckDBDoubleVector; texts: DuckDBVector; known: Map<number, string> },
  { written, writtenRows }: ColumnCells,
  start: number,
): void {
  for (let row = 0; row < hashes.itemCount; row++) {
    const hash = hashes.getItem(row) ?? NaN;
    const text = known.get(hash) ?? String(texts.getItem(row) ?? '');
    if (known.size < MOST_KNOWN_TEXTS) known.set(hash, text);
    if (text === '') continue;
    written.push(text);
    writtenRows.push(start + row);
  }
}

function hasSpecialLabel([first]: readonly ColumnCells[]): boolean {
  return new Set(first?.written)
    .values()
    .some((cell) => typeof cell === 'string' && isSpecialLabel(cell));
}
