import type { Dataset, Series } from '../../../../schema/domain/data/dataset.ts';
import { max, median } from '../../../../schema/domain/data/statistics.ts';

/** How many steps of a series are looked at to learn its sampling interval and its noise. */
const PROBES = 64;
/** Durations that differ by no more than this many sampling intervals are the same. */
const JITTER = 2;
/** Of normal noise: its standard deviation over the median size of its second differences. */
const NOISE_PER_BEND = 1.4826 / Math.sqrt(6);
/** Samples that lie more than this many times as far apart as others were taken at another rate. */
export const COARSER = 1.5;

const probed = new Float64Array(PROBES);

/** The run's most often sampled signal, whose times say when the run was being recorded. */
export function densestSignal(
  dataset: Dataset,
  run: string,
): { signal: string; time: Float64Array } {
  let densest: { signal: string; time: Float64Array } = { signal: '', time: new Float64Array() };
  for (const { name, scope } of dataset.signals) {
    const time = scope === 'timeCourse' ? dataset.series(run, name)?.time : undefined;
    if (time && time.length > densest.time.length) densest = { signal: name, time };
  }
  return densest;
}

/** The usual time between two samples; NaN with fewer than two. */
export function spacingOf(time: Float64Array): number {
  return medianOver(
    time.length - 1,
    (index) => (time[index + 1] ?? NaN) - (time[index] ?? NaN) || NaN,
  );
}

/** The usual time between two samples, over several series. */
export function spacingIn(series: readonly Series[]): number {
  return median(Float64Array.from(new Set(series.map(({ time }) => time)), spacingOf));
}

/** The standard deviation of what changes from one sample to the next, apart from any trend. */
export function noiseOf({ values }: Series): number {
  const bendAt = (index: number): number =>
    Math.abs((values[index] ?? NaN) - 2 * (values[index + 1] ?? NaN) + (values[index + 2] ?? NaN));
  return NOISE_PER_BEND * medianOver(values.length - 2, bendAt);
}

/** Of a figure at evenly spread places among the first `count`. */
function medianOver(count: number, figureAt: (index: number) => number): number {
  const probes = Math.max(0, Math.min(PROBES, count));
  for (let probe = 0; probe < probes; probe++)
    probed[probe] = figureAt(Math.floor((probe * count) / probes));
  return median(probed.subarray(0, probes));
}

/** By how much two durations may differ and still be the same. */
export function timingSlack(dataset: Dataset): number {
  const spacings = dataset.runs.map(({ name }) => spacingOf(densestSignal(dataset, name).time));
  return JITTER * max(Float64Array.from(spacings));
}
