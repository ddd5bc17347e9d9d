import { max, mean, min, quantile, sd, steps } from '../../../../schema/domain/data/statistics.ts';

/** In standard errors. */
export const BEYOND_CHANCE = 4.5;
/** Neighbours differ by this share of what any two values do, or more. In a course, they differ far less. */
export const SCATTERED = 0.7;
/** One outer tenth lies half as far again from the median as the other. */
const SKEWED = 0.2;

/** Von Neumann's ratio, halved: 1 for independent values, and near 0 for a smooth course. */
export function scatterOf(values: Float64Array): number {
  const centre = mean(values);
  const variance = mean(values.map((value) => (value - centre) ** 2));
  return mean(steps(values).map((step) => step ** 2)) / 2 / variance;
}

/** Whether the mean of some rows in a row lies further out than independent values take it. */
export function hasEpisode(values: Float64Array, narrowest: number): boolean {
  const [centre, spread] = [mean(values), sd(values)];
  for (let width = narrowest; width <= values.length / 2; width *= 2) {
    for (let start = values.length - width; start >= 0; start -= Math.ceil(width / 4)) {
      const offset = mean(values.subarray(start, start + width)) - centre;
      if (Math.abs(offset) * Math.sqrt(width) > BEYOND_CHANCE * spread) return true;
    }
  }
  return false;
}

/**
 * Leaks, times and counts trail away from 0, and yields from 100%, so a far value there is nothing
 * special. The logarithm of the distance from that bound has no such tail.
 */
export function withoutSkew(values: Float64Array): Float64Array {
  const skew = skewOf(values);
  const ceiling = max(values) <= 1 ? 1 : 100;
  const distances = skew > 0 ? values : values.map((value) => ceiling - value);
  const nearest = min(distances);
  if (!(Math.abs(skew) > SKEWED && nearest >= 0)) return values;
  const shift = nearest > 0 ? 0 : min(distances.filter((distance) => distance > 0));
  const logarithms = distances.map((distance) => Math.log(distance + shift));
  return Math.abs(skewOf(logarithms)) < Math.abs(skew) ? logarithms : values;
}

/** Kelly's measure, from -1 to 1, which a few wild values do not move. */
function skewOf(values: Float64Array): number {
  const [low, middle, high] = [quantile(values, 0.1), quantile(values, 0.5), quantile(values, 0.9)];
  return (high + low - 2 * middle) / (high - low);
}
