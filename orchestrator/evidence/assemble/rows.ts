/** Some rows of a table, counted from 0, in the order in which they are used. */
export type Rows = Int32Array;

export function allRows(count: number): Rows {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

const knownToBeConsecutive = new WeakMap<Rows, boolean>();

function isConsecutive(rows: Rows): boolean {
  const first = rows[0] ?? 0;
  const known = knownToBeConsecutive.get(rows) ?? rows.every((row, index) => row === first + index);
  knownToBeConsecutive.set(rows, known);
  return known;
}

/** A column's values in these rows. Consecutive rows are not copied, so never write to the result. */
export function pick(values: Float64Array, rows: Rows): Float64Array {
  const first = rows[0] ?? 0;
  if (isConsecutive(rows)) return values.subarray(first, first + rows.length);
  const picked = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) picked[index] = values[rows[index] ?? 0] ?? NaN;
  return picked;
}

/** The rows under each key, in order of first appearance. A row whose key is null is left out. */
export function groupRows<Key>(rows: Rows, keyOf: (row: number) => Key | null): Map<Key, Rows> {
  const groups = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (key === null) continue;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return new Map([...groups].map(([key, group]) => [key, Int32Array.from(group)]));
}

export function ascends(values: Float64Array): boolean {
  return values.every((value, index) => index === 0 || value >= (values[index - 1] ?? NaN));
}

/** Rows, and the time of each. */
export interface TimedRows {
  rows: Rows;
  time: Float64Array;
}

/** The rows that have a time, earliest first. */
export function inTimeOrder(timed: TimedRows): TimedRows {
  const { rows, time } = timed;
  if (!Number.isNaN(time[0]) && ascends(time)) return { rows, time };
  const timeAt = (index: number): number => time[index] ?? NaN;
  const order = allRows(rows.length)
    .filter((index) => !Number.isNaN(timeAt(index)))
    .sort((a, b) => timeAt(a) - timeAt(b) || a - b);
  return rowsAt(timed, order);
}

/** The rows at these positions in the list. */
export function rowsAt({ rows, time }: TimedRows, positions: Rows): TimedRows {
  return { rows: positions.map((position) => rows[position] ?? 0), time: pick(time, positions) };
}

export function sliceRows({ rows, time }: TimedRows, start: number, end?: number): TimedRows {
  return { rows: rows.subarray(start, end), time: time.subarray(start, end) };
}
