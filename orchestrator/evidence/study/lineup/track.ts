import type { Series, Signal } from '../../../../schema/domain/data/dataset.ts';
import { joined } from '../../../../schema/domain/data/series.ts';
import { count, max, mean, median, min, sd } from '../../../../schema/domain/data/statistics.ts';
import { ENOUGH_RUNS, type Lineup } from './lineup.ts';
import type { TrackNorm } from './norm-kinds.ts';
import { baselineSize, normOf, storedNorm, subjectOf } from './norms.ts';
import { COARSER, noiseOf, spacingIn, spacingOf } from './sampling.ts';
import { bridge, slotMeans, strideOf, typical } from './slots.ts';

/** The standard deviation of a rounding error, in steps of the scale. */
const ROUNDING = 1 / Math.sqrt(12);
/** Readings are taken to resolve a hundredth of their size, unless the good rows show finer steps. */
const COARSEST_STEP = 0.01;
/** A difference below this share of a value is left by arithmetic, as in the rate of a steady counter. */
export const FINEST_STEP = 1e-7;

/** A lone good run cannot show how a value that it has only once varies. It is taken to by this share. */
const UNKNOWN_SPREAD = 0.03;
/** However alike the good runs are, so much of a duration is within what people and schedules change. */
const LEEWAY = 0.03;

/** Something that can be scanned: a value for each row and slot, and how precise such values can be. */
export interface View {
  /** What it is of, among all the views of a lineup. */
  subject: string;
  rows: Float64Array[];
  /** The narrowest window that means anything, in slots. */
  narrowest: number;
  /** No spread is taken to be smaller than this, for a window of so many slots. */
  floor: (width: number) => number;
  /** The same for one row, where that is less precise than the good ones. */
  ownFloor?: (row: number, width: number) => number;
}

/** A signal, laid into the slots of every row. */
export interface Track extends View {
  signal: Signal;
  series: Series[];
  norm: TrackNorm;
  /** Whether its values are only on and off. */
  isFlag: boolean;
  /** Whether it has one value a run, and so one slot a row. */
  isPerRun: boolean;
}

/** One figure for each run. */
export interface ByRun {
  good: Float64Array;
  suspects: Float64Array;
}

export function seriesInRows({ rows, seriesOf }: Lineup, signal: string): Series[] {
  return rows.map((row) => seriesOf(row, signal));
}

/** Each run's mean of a signal: the good runs', and then the suspects'. */
export function meansByRun(lineup: Lineup, signal: string): ByRun {
  const means = Float64Array.from(seriesInRows(lineup, signal), ({ values }) => mean(values));
  return {
    good: normOf(lineup, 'values', signal, () => means.slice(0, lineup.goodCount)),
    suspects: means.subarray(lineup.goodCount),
  };
}

export function trackOf(
  lineup: Lineup,
  signal: Signal,
  series: Series[],
  subject = subjectOf(signal.name),
): Track {
  const stored = storedNorm(lineup, 'tracks', subject);
  const distinct = [...new Set(series)];
  const isFlag =
    signal.kind !== 'numeric' ||
    (stored?.isFlag !== false && distinct.every(({ values }) => values.every(isOnOrOff)));
  const isPerRun = stored?.isPerRun ?? distinct.every(({ values }) => hasOneValueAtMost(values));
  const slots = series.map((one, row) => {
    const edges = lineup.rows[row]?.edges;
    return isPerRun || !edges ? Float64Array.of(mean(one.values)) : slotMeans(edges, one);
  });
  const strides = Float64Array.from(slots, strideOf);
  const narrowest = stored?.stride ?? (Math.round(median(strides)) || 1);
  const rows = slots.map((row, index) =>
    bridge(row, Math.max(narrowest, strides[index] || 1), isFlag ? 'hold' : 'line'),
  );
  const norm = normOf(lineup, 'tracks', subject, () => ({
    isFlag,
    isPerRun,
    stride: narrowest,
    ...figuresOf(rows.slice(0, lineup.goodCount), series.slice(0, lineup.goodCount)),
  }));
  const floor = isFlag ? flagFloor(narrowest) : numericFloor(norm, distinct);
  const least = isPerRun && !isFlag ? perRunFloor(lineup, signal, norm) : 0;
  const counting = signal.fromLog === 'rate' ? countingFloor(lineup, signal, rows) : () => 0;
  const atLeast = (width: number): number => Math.max(least, counting(width), floor(width));
  const ownFloor = isFlag ? undefined : sparseFloor(lineup, norm, series);
  const view = { subject, rows, narrowest, floor: atLeast, ownFloor };
  return { ...view, signal, series, norm, isFlag, isPerRun };
}

function figuresOf(
  good: Float64Array[],
  series: Series[],
): Omit<TrackNorm, 'isFlag' | 'isPerRun' | 'stride'> {
  return {
    hasValues: good.some(hasValues),
    spacing: spacingIn(series),
    noise: median(Float64Array.from(new Set(series), noiseOf)),
    mean: typical(good, mean),
    median: typical(good, median),
    sd: typical(good, sd),
    size: max(Float64Array.from(good, (row) => Math.max(max(row), -min(row)))),
    step: smallestStep(good),
  };
}

/** Lines that come at random vary in number by its square root, however evenly they have come so far. */
function countingFloor(lineup: Lineup, signal: Signal, rows: Float64Array[]): View['floor'] {
  const least = min(joined(rows).map((rate) => rate || NaN));
  const { usual, oneLine: leastKnown } = normOf(lineup, 'counts', signal.name, () => ({
    usual: mean(joined(rows.slice(0, lineup.goodCount))) || 0,
    oneLine: least,
  }));
  const oneLine = min(Float64Array.of(least, leastKnown)) || 0;
  return (width) => Math.sqrt((Math.max(usual, oneLine / width) * oneLine) / width);
}

/** A suspect that was sampled less often than the good rows averages less of its noise away. */
function sparseFloor(lineup: Lineup, norm: TrackNorm, series: Series[]): View['ownFloor'] {
  // Between samples that are slots apart, the bends of the course would pass for noise.
  if (norm.stride > 1) return undefined;
  const spacings = series.slice(lineup.goodCount).map(({ time }) => spacingOf(time));
  return (row, width) => {
    const spacing = spacings[row - lineup.goodCount] ?? NaN;
    if (!(spacing > COARSER * norm.spacing)) return 0;
    return norm.noise / Math.sqrt(Math.max(1, (width * lineup.slotWidth) / spacing)) || 0;
  };
}

function perRunFloor(lineup: Lineup, signal: Signal, norm: TrackNorm): number {
  const [level, runs] = [Math.abs(norm.mean) || 0, baselineSize(lineup)];
  const unknown = runs < ENOUGH_RUNS ? (UNKNOWN_SPREAD * level) / runs ** 2 : 0;
  return signal.durationOf ? Math.max(unknown, LEEWAY * level, lineup.spacing) : unknown;
}

/** A flag's mean over a window is known to the nearest sample. */
export function flagFloor(stride: number): View['floor'] {
  return (width) => ROUNDING / Math.max(1, width / stride);
}

function numericFloor(norm: TrackNorm, series: readonly Series[]): View['floor'] {
  const { size, stride } = norm;
  if (size > 0) {
    const step = Math.min(norm.step, COARSEST_STEP * size);
    const floor = Math.max(ROUNDING * step, FINEST_STEP * size);
    return () => floor;
  }
  // What is zero in every good row counts like a flag, in steps of the least that was ever detected.
  const detected = series.map(({ values }) => min(values.map((value) => Math.abs(value) || NaN)));
  // One value a run shows no steps, unless it is a count.
  const isCount = norm.isPerRun && detected.every((one) => !(one % 1));
  const step = isCount ? 1 : min(Float64Array.from(detected)) || 1;
  return (width) => step * flagFloor(stride)(width);
}

function smallestStep(rows: Float64Array[]): number {
  let [smallest, previous] = [Infinity, NaN];
  for (const row of rows) {
    for (const value of row) {
      const step = Math.abs(value - previous);
      // Averaging equal values leaves differences in the last digits, which are no steps.
      if (step < smallest && step > Math.abs(value) * 1e-12) smallest = step;
      previous = value;
    }
  }
  return smallest;
}

function isOnOrOff(value: number): boolean {
  return value === 0 || value === 1 || Number.isNaN(value);
}

function hasOneValueAtMost(values: Float64Array): boolean {
  return values.findIndex(Number.isFinite) === values.findLastIndex(Number.isFinite);
}

export function hasValues(row: Float64Array): boolean {
  return count(row) > 0;
}
