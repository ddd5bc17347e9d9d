/** With fewer good runs than this in a window, one odd run could not be told from the rule. */
export const ENOUGH_RUNS = 3;
/** Leaving out the largest of a handful of squares lowers their root mean by about this much. */
const TRIM_BIAS = 1.2;

/** How every run differs from the good runs in windows of one width. */
export interface Deviations extends Windows {
  /** How many slots lie between the starts of neighbouring windows. */
  hop: number;
  /** By run, then window: the run's mean less the median of the (other) good runs' means. */
  offsets: Float64Array[];
  /** By window: how far a typical good run lies from the others. */
  spreads: Float64Array;
}

export interface Windows {
  width: number;
  /** By run: the means of the windows, which overlap by half. NaN where a slot is empty. */
  means: Float64Array[];
}

function hopOf(width: number): number {
  return Math.max(1, width / 2);
}

/** Windows of twice the width. */
export function doubled({ width, means }: Windows): Windows {
  const apart = width / hopOf(width);
  const widen = (row: Float64Array): Float64Array => {
    const wider = new Float64Array(Math.max(0, Math.ceil((row.length - apart) / apart)));
    for (let index = 0; index < wider.length; index++) {
      wider[index] = ((row[index * apart] ?? NaN) + (row[(index + 1) * apart] ?? NaN)) / 2;
    }
    return wider;
  };
  return { width: width * 2, means: means.map(widen) };
}

export function deviationsOf(
  { width, means }: Windows,
  goodCount: number,
  floor: number,
): Deviations {
  const size = means[0]?.length ?? 0;
  const offsets = means.map((row) => row.slice());
  const good = offsets.slice(0, goodCount);
  const needed = Math.min(ENOUGH_RUNS, good.filter((row) => row.some(Number.isFinite)).length) || 1;
  const column = new Float64Array(goodCount);
  const spreads = new Float64Array(size);

  for (let window = 0; window < size; window++) {
    const filled = sortedColumn(good, window, column);
    const centre = filled < needed ? NaN : medianWithout(column, filled, Infinity);
    for (let run = 0; run < offsets.length; run++) {
      const row = offsets[run] ?? column;
      const value = row[window] ?? NaN;
      const isAmongGood = run < goodCount && filled >= needed;
      row[window] = value - (isAmongGood ? medianWithout(column, filled, value) : centre);
    }
    for (let run = 0; run < goodCount; run++) column[run] = good[run]?.[window] ?? NaN;
    spreads[window] = typicalSize(column);
  }
  // A handful of runs can agree by luck in one window, so no spread is below that of all windows.
  const least = Math.max(floor, typicalSize(Float64Array.from(good, rootMeanSquare)));
  return {
    width,
    means,
    hop: hopOf(width),
    offsets,
    spreads: spreads.map((own) => Math.max(own, least)),
  };
}

/** Writes the rows' values at one position into `column`, ascending, and says how many there are. */
function sortedColumn(rows: Float64Array[], position: number, column: Float64Array): number {
  let filled = 0;
  for (let run = 0; run < rows.length; run++) {
    const value = rows[run]?.[position] ?? NaN;
    column[run] = value;
    if (!Number.isNaN(value)) filled++;
  }
  // NaN sorts last.
  column.sort();
  return filled;
}

/** The median of the first `length` sorted values, once one equal to `own` is taken out. */
function medianWithout(sorted: Float64Array, length: number, own: number): number {
  const left = own === Infinity ? length : length - 1;
  if (left < 1) return NaN;
  return (rankedWithout(sorted, (left - 1) >> 1, own) + rankedWithout(sorted, left >> 1, own)) / 2;
}

function rankedWithout(sorted: Float64Array, rank: number, own: number): number {
  const value = sorted[rank] ?? NaN;
  return value < own ? value : (sorted[rank + 1] ?? NaN);
}

function rootMeanSquare(values: Float64Array): number {
  let [squares, seen] = [0, 0];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    squares += value * value;
    seen++;
  }
  return Math.sqrt(squares / seen);
}

/** The root mean square without the largest value, so that one odd good run does not set the scale. */
function typicalSize(values: Float64Array): number {
  let squares = 0;
  let largest = 0;
  let seen = 0;
  for (let index = 0; index < values.length; index++) {
    const square = (values[index] ?? NaN) ** 2;
    if (Number.isNaN(square)) continue;
    squares += Math.min(square, largest);
    largest = Math.max(square, largest);
    seen++;
  }
  if (seen <= ENOUGH_RUNS) return Math.sqrt((squares + largest) / Math.max(1, seen));
  return TRIM_BIAS * Math.sqrt(squares / (seen - 1));
}
