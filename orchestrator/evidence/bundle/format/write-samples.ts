import {
  DOUBLE,
  type DuckDBConnection,
  type DuckDBDataChunk,
  DuckDBTableFunction,
  DuckDBTypeId,
  ENUM,
  type DuckDBEnumType,
} from '@duckdb/node-api';
import bindings from '@duckdb/node-bindings';
import type { Dataset } from '../../../../schema/domain/dataset.ts';
import { unique } from '../../../../schema/domain/lists.ts';
import { copyToParquet } from './parquet.ts';

const CHUNK_ROWS = 2048;
/** Trying a dictionary on measured values costs more time than it saves space. */
const OPTIONS = ', DICTIONARY_SIZE_LIMIT 1000, WRITE_BLOOM_FILTER false';
const QUERY = `
  SELECT run, signal, time,
    CASE WHEN NOT isnan(value) THEN value END AS value,
    CASE WHEN enum_code(text) > 0 THEN text END AS text
  FROM samples()`;

type Codes = Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

interface Buffers {
  run: Codes;
  signal: Codes;
  time: Float64Array<ArrayBuffer>;
  value: Float64Array<ArrayBuffer>;
  text: Codes;
}

/** Streams every sample to Parquet, run by run and signal by signal, without a second copy in memory. */
export async function writeSamples(
  connection: DuckDBConnection,
  dataset: Dataset,
  path: string,
): Promise<void> {
  const texts = unique(['', ...dataset.signals.flatMap(({ levels }) => levels)]);
  const types = {
    run: ENUM(dataset.runs.map(({ name }) => name)),
    signal: ENUM(dataset.signals.map(({ name }) => name)),
    time: DOUBLE,
    value: DOUBLE,
    text: ENUM(texts),
  };
  const buffers: Buffers = {
    run: codesFor(types.run),
    signal: codesFor(types.signal),
    time: new Float64Array(CHUNK_ROWS),
    value: new Float64Array(CHUNK_ROWS),
    text: codesFor(types.text),
  };
  const chunks = fillChunks(dataset, buffers, new Map(texts.map((text, code) => [text, code])));
  connection.registerTableFunction(
    DuckDBTableFunction.create({
      name: 'samples',
      bindFunction(info) {
        for (const [name, type] of Object.entries(types)) info.addResultColumn(name, type);
      },
      initFunction: (info) => info.setMaxThreads(1),
      mainFunction: (_, chunk) => copyInto(chunk, buffers, chunks.next().value ?? 0),
    }),
  );
  await copyToParquet(connection, QUERY, path, OPTIONS);
}

function codesFor({ internalTypeId }: DuckDBEnumType): Codes {
  if (internalTypeId === DuckDBTypeId.UTINYINT) return new Uint8Array(CHUNK_ROWS);
  return internalTypeId === DuckDBTypeId.USMALLINT
    ? new Uint16Array(CHUNK_ROWS)
    : new Uint32Array(CHUNK_ROWS);
}

/** Fills the buffers again and again, and yields how many rows they hold. */
function* fillChunks(
  dataset: Dataset,
  buffers: Buffers,
  textCodes: ReadonlyMap<string, number>,
): Generator<number, undefined> {
  let filled = 0;
  for (const [runCode, run] of dataset.runs.entries()) {
    for (const [signalCode, { name, levels }] of dataset.signals.entries()) {
      const series = dataset.series(run.name, name);
      const textCode = (level: number): number => textCodes.get(levels[level] ?? '') ?? 0;
      for (let start = 0; series && start < series.time.length;) {
        const values = series.values.subarray(start, start + CHUNK_ROWS - filled);
        const end = filled + values.length;
        buffers.run.fill(runCode, filled, end);
        buffers.signal.fill(signalCode, filled, end);
        buffers.time.set(series.time.subarray(start, start + values.length), filled);
        buffers.value.set(values, filled);
        if (levels.length === 0) buffers.text.fill(0, filled, end);
        else buffers.text.set(values.map(textCode), filled);
        start += values.length;
        filled = end % CHUNK_ROWS;
        if (filled === 0) yield CHUNK_ROWS;
      }
    }
  }
  yield filled;
  return undefined;
}

function copyInto(
  chunk: DuckDBDataChunk,
  { run, signal, time, value, text }: Buffers,
  rows: number,
): void {
  chunk.rowCount = rows;
  for (const [column, { buffer, BYTES_PER_ELEMENT }] of [
    run,
    signal,
    time,
    value,
    text,
  ].entries()) {
    const vector = bindings.data_chunk_get_vector(chunk.chunk, column);
    bindings.copy_data_to_vector(vector, 0, buffer, 0, rows * BYTES_PER_ELEMENT);
  }
}
