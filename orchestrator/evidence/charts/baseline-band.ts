import type { BandPoint } from '../../../schema/domain/chart.ts';
import type { Series, Signal } from '../../../schema/domain/dataset.ts';

const MOST_POINTS = 200;

/** What one run shows around one time of the band. */
interface Reading {
  value: number;
  low: number;
  high: number;
}

/**
 * The range that the baseline runs span, on one grid of times. A run counts only between its own
 * first and last samples, and every sample falls inside the band, however short its spike.
 */
export function baselineBand(runs: readonly Series[], kind: Signal['kind']): BandPoint[] {
  const grid = gridFor(runs);
  const readingsByRun = runs.map((run) => readingsOn(grid, run, kind === 'numeric'));
  return grid.flatMap((time, index) => {
    const readings = readingsByRun.flatMap((run) => run[index] ?? []);
    if (readings.length === 0) return [];
    const values = readings.map(({ value }) => value);
    return {
      time,
      low: Math.min(...readings.map(({ low }) => low)),
      median: kind === 'numeric' ? middle(values) : commonest(values),
      high: Math.max(...readings.map(({ high }) => high)),
    };
  });
}

/** The runs' own sampling times where they are few, and even steps otherwise. */
function gridFor(runs: readonly Series[]): number[] {
  if (runs.every(({ time }) => time.length <= MOST_POINTS)) {
    const times = new Set(runs.flatMap(({ time }) => [...time]));
    if (times.size <= MOST_POINTS) return [...times].sort((a, b) => a - b);
  }
  const start = Math.min(...runs.map(({ time }) => time[0] ?? Infinity));
  const end = Math.max(...runs.map(({ time }) => time.at(-1) ?? -Infinity));
  return Array.from(
    { length: MOST_POINTS },
    (_unused, step) => start + (end - start) * (step / (MOST_POINTS - 1)),
  );
}

function readingsOn(grid: number[], run: Series, continuous: boolean): (Reading | null)[] {
  let next = 0;
  return grid.map((time, index) => {
    const bucketEnd = (time + (grid[index + 1] ?? Infinity)) / 2;
    const first = next;
    while ((run.time[next] ?? Infinity) < bucketEnd) next++;
    const bucket = run.values.subarray(first, next);
    const value = valueAt(run, time, first, continuous) ?? bucket[0];
    if (value === undefined) return null;
    return {
      value,
      low: bucket.reduce((a, b) => Math.min(a, b), value),
      high: bucket.reduce((a, b) => Math.max(a, b), value),
    };
  });
}

/** Undefined outside the run. No sample before `searchFrom` is later than `time`. */
function valueAt(
  run: Series,
  time: number,
  searchFrom: number,
  continuous: boolean,
): number | undefined {
  let after = searchFrom;
  while ((run.time[after] ?? Infinity) <= time) after++;
  const [earlier, later] = [run.time[after - 1], run.time[after]];
  const [from = NaN, to = NaN] = [run.values[after - 1], run.values[after]];
  if (earlier === time) return from;
  if (earlier === undefined || later === undefined) return undefined;
  return continuous ? from + ((to - from) * (time - earlier)) / (later - earlier) : from;
}

function middle(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

function commonest(values: readonly number[]): number {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.reduce((a, b) => (b.length > a.length ? b : a))[0] ?? NaN;
}
