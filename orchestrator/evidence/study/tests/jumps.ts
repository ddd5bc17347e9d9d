import { joined } from '../../../../schema/domain/data/series.ts';
import { max, mean, median } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { normOf } from '../lineup/norms.ts';
import { rootMeanSquare } from '../lineup/slots.ts';
import type { View } from '../lineup/track.ts';
import type { Peak } from './peak.ts';
import { ABNORMAL, CHANCE } from './test.ts';

/** A jump is measured between the means of so many samples on either side. */
const SAMPLES_ASIDE = 2;
/** What lasts less than this many times as long is a spike. */
const HELD = 4;
const SD_PER_MEDIAN_SIZE = 1.4826;
/** A setting jumps too. So the level must be somewhat unusual as well, and counts at most this many times. */
const MOST_GAIN = 2.5;
/** A jump makes a change certain, and never gross. */
const FURTHEST = 2 * ABNORMAL;

/**
 * A signal that wanders may lie far out by chance, but it gets there slowly. Gives a peak's distance,
 * raised where its row jumped there by more than the other rows move in so short a time, and stayed.
 */
export function creditForJumps(
  lineup: Lineup,
  { subject, rows, narrowest, floor }: View,
): (row: number, peak: Peak, distance: number) => number {
  const reach = SAMPLES_ASIDE * narrowest;
  let known: Float64Array[] | undefined;
  const moves = (): Float64Array[] => (known ??= rows.map((one) => movesOf(one, reach)));
  const amongGood = (): number =>
    normOf(lineup, 'jumps', subject, () => usualJump(moves().slice(0, lineup.goodCount)));
  // A later run may ask for it, though no row here does.
  if (lineup.learning) amongGood();
  return (row, peak, distance) => {
    if (distance * MOST_GAIN < ABNORMAL || distance >= FURTHEST) return distance;
    const [own, ownMoves] = [rows[row], moves()[row]];
    if (!own || !ownMoves) return distance;
    const spread = Math.max(
      // As in the scan, a good row is held against the suspects too.
      row < lineup.goodCount ? usualJump(moves().toSpliced(row, 1)) : amongGood(),
      SD_PER_MEDIAN_SIZE * median(ownMoves.map(Math.abs)),
      floor(reach),
    );
    const jump = jumpInto(peak, own, ownMoves, reach) / spread || 0;
    return Math.max(distance, Math.min(jump, MOST_GAIN * distance, FURTHEST));
  };
}

function usualJump(moves: readonly Float64Array[]): number {
  const all = joined(moves);
  return Math.max(rootMeanSquare(all), max(all.map(Math.abs)) / CHANCE);
}

/** The largest move towards the peak, by as much of it as holds until the peak ends. */
function jumpInto(
  { start, end, height }: Peak,
  offsets: Float64Array,
  moves: Float64Array,
  reach: number,
): number {
  const way = Math.sign(height);
  const latest = Math.min((start + end) / 2, offsets.length - HELD * reach);
  let largest = 0;
  for (let slot = reach; slot <= latest; slot++) {
    const move = way * (moves[slot] ?? NaN);
    if (!(move > largest)) continue;
    const held = way * mean(offsets.subarray(slot, Math.max(end, slot + HELD * reach)));
    const before = way * mean(offsets.subarray(slot - reach, slot));
    largest = Math.max(largest, Math.min(move, held, held - before));
  }
  return largest;
}

/** By slot: the mean from there on, less the mean just before. */
function movesOf(row: Float64Array, reach: number): Float64Array {
  return row.map((_, slot) => {
    let total = 0;
    for (let step = 0; step < reach; step++)
      total += (row[slot + step] ?? NaN) - (row[slot - 1 - step] ?? NaN);
    return total / reach;
  });
}
