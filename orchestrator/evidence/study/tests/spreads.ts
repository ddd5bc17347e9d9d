import { count, mean, median } from '../../../../schema/domain/data/statistics.ts';
import type { Offsets } from '../lineup/lineup.ts';
import type { Spread, Spreads } from '../lineup/norm-kinds.ts';
import { rootMeanSquare } from '../lineup/slots.ts';

/** A spread needs at least this many windows that do not overlap. */
const FEWEST_WINDOWS = 4;
/** Leaving out the largest of a handful of squares lowers their root mean by about this much. */
const TRIM_BIAS = 1.2;
/** Where all windows are alike, the median of their spreads lies within this factor of the pooled one. */
const MEDIAN_BIAS = 1.5;
/** A signal that rests but for a few bursts keeps this share of the pooled spread everywhere. */
const CALMEST = 0.25;

/** Every row's offsets, averaged over windows of one width. */
export interface Scale {
  width: number;
  /** How many slots lie between the starts of neighbouring windows, which overlap by half. */
  hop: number;
  /** By row, then window. NaN where a slot is empty. */
  means: Float64Array[];
  /** By window: how far a typical good row lies from what is expected. */
  spreads: Float64Array;
  /** How many independent values the spread rests on. */
  samples: number;
}

/** The rows' means over windows of one width. */
export type Windows = Pick<Scale, 'width' | 'hop' | 'means'>;

/** Windows of 1, 2, 4… slots, up to the longest row. */
export function windowsOf(rows: Float64Array[]): Windows[] {
  const all: Windows[] = [];
  for (let width = 1, means = rows; means.some(({ length }) => length > 0); width *= 2) {
    const hop = Math.max(1, width / 2);
    all.push({ width, hop, means });
    means = means.map((row) => doubled(row, width / hop));
  }
  return all;
}

/** How far the good rows lie from what is expected, at each width. */
export function learnSpreads(
  { rows, expected, doubt }: Offsets,
  windows: readonly Windows[],
  goodCount: number,
): Spreads {
  const doubts = meansByWidth(doubt);
  let typical = NaN;
  const byWidth = windows.map(({ width, hop, means }, scale): Spread => {
    const good = means.slice(0, goodCount);
    const isCourse = expected === 'course' || expected === 'recipe';
    const local = byWindow(good, isCourse ? longest(means) : 0);
    // A course has its turns, where runs differ most. They must not set the scale for the rest of it.
    const overall = typicalSize(Float64Array.from(good, rootMeanSquare));
    const own =
      expected === 'recipe'
        ? Math.min(overall, Math.max(MEDIAN_BIAS * median(local), CALMEST * overall))
        : overall;
    const filled = good.reduce((sum, row) => sum + Math.ceil((count(row) * hop) / width), 0);
    // Too few windows say little, so the spread is taken not to shrink any further.
    typical = (filled >= FEWEST_WINDOWS ? own : Math.max(own || 0, typical || 0)) || 0;
    return { typical, local: widened(local, doubts[scale], typical) };
  });
  return { byWidth, ofLevels: rootMeanSquare(Float64Array.from(rows.slice(0, goodCount), mean)) };
}

export interface Measure {
  spreads: Spreads;
  floor: (width: number) => number;
  /** How many good rows the spreads are from. */
  goodCount: number;
}

/** Sets each window beside the spread that it is measured in. */
export function scalesOf(
  { unseenDrift, ownDoubt }: Offsets,
  windows: readonly Windows[],
  { spreads: { byWidth, ofLevels }, floor, goodCount }: Measure,
): Scale[] {
  const [drifts, doubts] = [meansByWidth(unseenDrift), meansByWidth(ownDoubt)];
  return windows.map((own, scale) => {
    const { typical = 0, local } = byWidth[scale] ?? byWidth.at(-1) ?? {};
    const least = Math.max(typical, floor(own.width));
    const [drift, doubt, latest] = [drifts[scale], doubts[scale], local?.at(-1) ?? 0];
    const spreads = new Float64Array(longest(own.means));
    for (let window = 0; window < spreads.length; window++) {
      const widest = Math.max(least, local?.[window] ?? latest, doubt?.[window] || 0);
      spreads[window] = widest + (drift?.[window] ?? 0);
    }
    // Where whole rows lie high or low, each is one value however many windows it has.
    const samples = goodCount * (Math.max(1, (least / ofLevels) ** 2 / 2) || Infinity);
    return { ...own, spreads, samples };
  });
}

function meansByWidth(slots: Float64Array | undefined): Float64Array[] {
  return windowsOf(slots ? [slots] : []).flatMap(({ means }) => means);
}

function longest(rows: readonly Float64Array[]): number {
  return rows.reduce((most, { length }) => Math.max(most, length), 0);
}

/**
 * By how much a distance is discounted for a spread that rests on few values: Student's t at 1 in 200,
 * as a share of what is abnormal. It is 3 for three values, 1.3 for five, and 1 from eight on.
 */
export function smallSampleFactor({ samples }: Pick<Scale, 'samples'>): number {
  return studentFactor(Math.max(2, samples - 1));
}

export function studentFactor(freedom: number): number {
  return Math.max(1, 0.68 * (1 + 2.3 / freedom + 7 / freedom ** 2));
}

function doubled(row: Float64Array, apart: number): Float64Array {
  const wider = new Float64Array(Math.max(0, Math.ceil((row.length - apart) / apart)));
  for (let index = 0; index < wider.length; index++)
    wider[index] = ((row[index * apart] ?? NaN) + (row[(index + 1) * apart] ?? NaN)) / 2;
  return wider;
}

function byWindow(good: readonly Float64Array[], size: number): Float64Array {
  const column = new Float64Array(good.length);
  return new Float64Array(size).map((_, window) => {
    for (let row = 0; row < good.length; row++) column[row] = good[row]?.[window] ?? NaN;
    return typicalSize(column);
  });
}

/** A handful of runs can agree by luck in one window, so no spread is ever narrowed. */
function widened(
  local: Float64Array,
  doubts: Float64Array | undefined,
  typical: number,
): Float64Array {
  // Past the end of the good runs, they are taken to differ as much as they last did.
  let widest = 0;
  const spreads = local.map((own, window) => {
    if (!Number.isNaN(own)) widest = Math.max(own, doubts?.[window] || 0);
    return widest > typical ? widest : 0;
  });
  return spreads.slice(0, spreads.findLastIndex((one) => one !== spreads.at(-1)) + 2);
}

/** The root mean square without the largest value, so that one odd good row does not set the scale. */
function typicalSize(values: Float64Array): number {
  let [squares, largest, seen] = [0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const square = (values[index] ?? NaN) ** 2;
    if (Number.isNaN(square)) continue;
    squares += Math.min(square, largest);
    largest = Math.max(square, largest);
    seen++;
  }
  if (seen < FEWEST_WINDOWS) return Math.sqrt((squares + largest) / seen);
  return TRIM_BIAS * Math.sqrt(squares / (seen - 1));
}
