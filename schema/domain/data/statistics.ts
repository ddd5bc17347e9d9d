// NaN is an empty cell. Every function here skips it, and gives NaN when too few values are left.
// Loops are indexed, since iterating a typed array is several times slower.

export function count(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (!Number.isNaN(value)) total++;
  }
  return total;
}

/** A copy without the gaps. */
export function present(values: Float64Array): Float64Array {
  return presentIn(new Float64Array(values.length), values);
}

function presentIn(kept: Float64Array, values: Float64Array): Float64Array {
  let length = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (!Number.isNaN(value)) kept[length++] = value;
  }
  return kept.subarray(0, length);
}

export function sum(values: Float64Array): number {
  let total = 0;
  let seen = false;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value)) continue;
    total += value;
    seen = true;
  }
  return seen ? total : NaN;
}

/** Sums the distances from the first value, so that the mean of a constant is exactly that constant. */
export function mean(values: Float64Array): number {
  const origin = first(values);
  let total = 0;
  let seen = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value)) continue;
    total += value - origin;
    seen++;
  }
  return origin + total / seen;
}

export function min(values: Float64Array): number {
  let lowest = first(values);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (value < lowest) lowest = value;
  }
  return lowest;
}

export function max(values: Float64Array): number {
  let highest = first(values);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (value > highest) highest = value;
  }
  return highest;
}

export function first(values: Float64Array): number {
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (!Number.isNaN(value)) return value;
  }
  return NaN;
}

export function last(values: Float64Array): number {
  return values.findLast((value) => !Number.isNaN(value)) ?? NaN;
}

/** The sample standard deviation. */
export function sd(values: Float64Array): number {
  const centre = mean(values);
  let squares = 0;
  let seen = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value)) continue;
    squares += (value - centre) ** 2;
    seen++;
  }
  return seen < 2 ? NaN : Math.sqrt(squares / (seen - 1));
}

export function median(values: Float64Array): number {
  return quantile(values, 0.5);
}

// A study takes millions of small medians, and making a typed array costs more than sorting one.
const smallPool = new Float64Array(1024);

/** The value below which `share` (0 to 1) of the values lie, interpolated between two ranks. */
export function quantile(values: Float64Array, share: number): number {
  const pool = values.length > smallPool.length ? present(values) : presentIn(smallPool, values);
  if (pool.length === 0) return NaN;
  const position = share * (pool.length - 1);
  const rank = Math.floor(position);
  const below = quickselect(pool, rank);
  if (rank === position) return below;
  return below + (min(pool.subarray(rank + 1)) - below) * (position - rank);
}

/** Returns the value of this rank, and leaves only values that are no smaller after it. */
function quickselect(pool: Float64Array, rank: number): number {
  const at = (index: number): number => pool[index] ?? NaN;
  let low = 0;
  let high = pool.length - 1;
  while (low < high) {
    const pivot = at(rank);
    let left = low;
    let right = high;
    while (left <= right) {
      while (at(left) < pivot) left++;
      while (at(right) > pivot) right--;
      if (left > right) break;
      const held = at(left);
      pool[left++] = at(right);
      pool[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return at(rank);
}

/** The commonest value; of several, the one that came first. */
export function mode(values: Float64Array): number {
  const tally = new Map<number, number>();
  for (const value of present(values)) tally.set(value, (tally.get(value) ?? 0) + 1);
  let commonest = NaN;
  let most = 0;
  for (const [value, times] of tally) {
    if (times > most) [commonest, most] = [value, times];
  }
  return commonest;
}

/** The difference between each value and the one before it, across any gap. */
export function steps(values: Float64Array): Float64Array {
  const kept = present(values);
  for (let index = 1; index < kept.length; index++)
    kept[index - 1] = (kept[index] ?? NaN) - (kept[index - 1] ?? NaN);
  return kept.subarray(0, -1);
}

function changes(values: Float64Array): number {
  if (count(values) === 0) return NaN;
  return steps(values).reduce((total, step) => (step === 0 ? total : total + 1), 0);
}

function stepSd(values: Float64Array): number {
  return sd(steps(values));
}

/** Sums of squares and products about the means, over the positions where both have a value. */
function moments(xs: Float64Array, ys: Float64Array): { xx: number; xy: number; yy: number } {
  const sums = { xx: 0, xy: 0, yy: 0 };
  let [meanX, meanY, seen] = [0, 0, 0];
  for (let index = 0; index < xs.length; index++) {
    const x = xs[index] ?? NaN;
    const y = ys[index] ?? NaN;
    if (Number.isNaN(x) || Number.isNaN(y)) continue;
    const dx = x - meanX;
    const dy = y - meanY;
    seen++;
    meanX += dx / seen;
    meanY += dy / seen;
    sums.xx += dx * (x - meanX);
    sums.xy += dx * (y - meanY);
    sums.yy += dy * (y - meanY);
  }
  return sums;
}

/** The slope of the least-squares line. */
export function slope(time: Float64Array, values: Float64Array): number {
  const { xx, xy } = moments(time, values);
  return xy / xx;
}

/** Pearson's coefficient. NaN when either side never varies. */
export function correlation(xs: Float64Array, ys: Float64Array): number {
  const { xx, xy, yy } = moments(xs, ys);
  return Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
}

/** The area under straight lines between the samples. */
export function integral(time: Float64Array, values: Float64Array): number {
  if (count(values) < 2) return NaN;
  let area = 0;
  let lastTime = NaN;
  let lastValue = NaN;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value)) continue;
    const now = time[index] ?? NaN;
    if (!Number.isNaN(lastValue)) area += ((value + lastValue) / 2) * (now - lastTime);
    lastTime = now;
    lastValue = value;
  }
  return area;
}

export const STATISTIC_NAMED = {
  mean,
  median,
  min,
  max,
  sd,
  sum,
  count,
  first,
  last,
  mode,
  changes,
  stepSd,
} satisfies Record<string, (values: Float64Array) => number>;
