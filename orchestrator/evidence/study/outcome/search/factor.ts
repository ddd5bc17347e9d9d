import { correlation } from '../../../../../schema/domain/data/statistics.ts';

// Loops in this folder are indexed, since they run over every cell of the table many times.

/** One column, with each run put into a bin: a range of values, or a category. */
export interface Factor {
  /** Its place among the columns that were given. */
  column: number;
  /** For each run. A run with no value is in the bin numbered `size`. */
  bins: Uint8Array;
  size: number;
  /** The highest value of each bin but the last. Null for categories. */
  edges: Float64Array | null;
  /** The category of each bin. The last bin may pool the rarest, and has NaN. Empty for numbers. */
  levels: number[];
  /** Each bin's place on a normal curve, and 0 for no value, so that wild values weigh no more than others. */
  scores: Float64Array;
}

/** No group of fewer runs is compared with anything. */
export const SMALLEST_GROUP = 4;

const BINS = 24;
/** The middles of two bins that overlap lie this close, where ties have widened them. */
const SAME_RANK = 1.5 / BINS;
/** One less than a power of two, for the binary search. */
const MOST_EDGES = 63;
const MOST_LEVELS = 254;
const VALUES_SAMPLED = 4096;

/** Close to the normal quantile (Tukey's lambda), which is all that a rank needs. */
export function normalScore(share: number): number {
  return 4.91 * (share ** 0.14 - (1 - share) ** 0.14);
}

/** Up to a few thousand of the values, evenly spread and in order of size. */
export function sortedSample(values: Float64Array): Float64Array {
  const step = Math.max(1, values.length / VALUES_SAMPLED);
  const sample = new Float64Array(Math.ceil(values.length / step));
  let length = 0;
  for (let at = 0; at < sample.length; at++) {
    // A whole step could keep time with the table, and see only one cavity of four.
    const value = values[Math.floor((at + ((at * Math.SQRT2) % 1) * (1 - 1 / step)) * step)] ?? NaN;
    if (!Number.isNaN(value)) sample[length++] = value;
  }
  return sample.subarray(0, length).sort();
}

export function numericFactor(column: number, values: Float64Array): Factor {
  const edges = edgesOf(sortedSample(values));
  const padded = new Float64Array(MOST_EDGES + 1).fill(Infinity);
  padded.set(edges);
  const size = edges.length + 1;
  const bins = new Uint8Array(values.length);
  for (let run = 0; run < values.length; run++) {
    const value = values[run] ?? NaN;
    let bin = 0;
    for (let step = (MOST_EDGES + 1) >> 1; step > 0; step >>= 1)
      bin += step * Number(value > (padded[bin + step - 1] ?? NaN));
    if (Number.isNaN(value)) bin = size;
    bins[run] = bin;
  }

  const scores = Float64Array.of(...middlesOf({ bins, size }).map(normalScore), 0);
  return { column, bins, size, edges, levels: [], scores };
}

/** Bins hold about as many runs each, but fewer at either end, where limits are crossed. */
function edgesOf(sorted: Float64Array): Float64Array {
  const { length } = sorted;
  const edges: number[] = [];
  let start = 0;
  for (let at = 1; at < length && edges.length < MOST_EDGES; at++) {
    const [last = NaN, next] = [sorted[at - 1], sorted[at]];
    if (last === next) continue;
    const wanted = Math.max(2, Math.min(length / BINS, Math.max(start, length / 400), length - at));
    const isNextCommon = sorted[at + Math.ceil(wanted) - 1] === next;
    if (at - start < wanted && !isNextCommon && length - at > 1) continue;
    edges.push(last);
    start = at;
  }
  return Float64Array.from(edges);
}

/**
 * 1 for each run that two factors place differently. Numbers that rank it within a bin of each other
 * do not: their bins are cut in other places, which says nothing of which is the cause.
 */
export function placedApart(a: Factor, b: Factor): Uint8Array {
  if (!a.edges || !b.edges) return new Uint8Array(a.bins.length).fill(1);
  const [own, other] = [ranksOf(a), ranksOf(b)];
  const way = correlation(own, other) < 0 ? -1 : 1;
  return Uint8Array.from(own, (rank, run) =>
    Math.abs(rank - way * (other[run] ?? NaN)) <= SAME_RANK ? 0 : 1,
  );
}

/** For each run, the middle of its bin among the values, from -0.5 to 0.5. */
function ranksOf(factor: Factor): Float64Array {
  const middles = middlesOf(factor);
  return Float64Array.from(factor.bins, (bin) => (middles[bin] ?? NaN) - 0.5);
}

/** For each bin of values, the share of them that lie below its middle. */
function middlesOf({ bins, size }: Pick<Factor, 'bins' | 'size'>): Float64Array {
  const counts = new Float64Array(size + 1);
  for (const bin of bins) counts[bin] = (counts[bin] ?? 0) + 1;
  const filled = bins.length - (counts[size] ?? 0);
  let below = 0;
  return counts.subarray(0, size).map((count) => ((below += count) - count / 2) / filled);
}

export function categoricalFactor(column: number, values: Float64Array): Factor {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  counts.delete(NaN);
  const levels = [...counts]
    .sort(([, a], [, b]) => b - a)
    .filter(([, count]) => count > 1)
    .slice(0, MOST_LEVELS)
    .map(([level]) => level);
  const binOf = new Map(levels.map((level, bin) => [level, bin]));
  const pooled = levels.length;
  if (counts.size > pooled) levels.push(NaN);
  binOf.set(NaN, levels.length);
  const bins = Uint8Array.from(values, (value) => binOf.get(value) ?? pooled);
  const scores = new Float64Array(levels.length + 1);
  return { column, bins, size: levels.length, edges: null, levels, scores };
}
