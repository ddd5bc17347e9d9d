import { correlation, count, median, slope } from '../../../../schema/domain/data/statistics.ts';
import type { Parting } from './norm-kinds.ts';
import { rootMeanSquare } from './slots.ts';

/** However alike a few good runs climb, the next is taken to differ from them in pace by this share. */
const UNKNOWN_PACE = 0.15;
/** A line seldom explains more of noise than this over the number of values. */
const BY_CHANCE = 4;

/**
 * Good rows that drift apart would have gone on doing so, as a disk fills at its own pace in each run.
 * Gives by slot how much further they might have strayed, or nothing where no suspect outlasts them.
 */
export function driftPastEnd(
  good: readonly Float64Array[],
  offsets: readonly Float64Array[],
  slots: number,
): Float64Array | undefined {
  return usualEnd(good) < slots ? driftOver(slots, partingOf(good, offsets)) : undefined;
}

export function driftOver(slots: number, { end, pace }: Parting): Float64Array {
  return new Float64Array(slots).map((_, slot) => pace * Math.max(0, slot - end) || 0);
}

export function partingOf(
  good: readonly Float64Array[],
  offsets: readonly Float64Array[],
): Parting {
  const paceOf = (rows: readonly Float64Array[]): number =>
    rootMeanSquare(Float64Array.from(rows, trendOf)) || 0;
  const pace = Math.max(paceOf(offsets), (UNKNOWN_PACE * paceOf(good)) / good.length);
  return { end: usualEnd(good), pace };
}

function usualEnd(good: readonly Float64Array[]): number {
  return median(Float64Array.from(good, (row) => row.findLastIndex(Number.isFinite) + 1));
}

/** The slope, by as much as a line explains the row: noise has a slope too, which does not go on. */
function trendOf(row: Float64Array): number {
  const places = row.map((_, slot) => slot);
  const explained = correlation(places, row) ** 2 - BY_CHANCE / count(row);
  return slope(places, row) * Math.max(0, explained);
}
