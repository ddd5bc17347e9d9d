import type { Series } from '../../../../schema/domain/data/dataset.ts';
import { indexesBetween } from '../../../../schema/domain/data/series.ts';
import { spacingOf } from './sampling.ts';

/** How a series moves from one sample to the next. Each is a mean by slot, and NaN in an empty one. */
export interface Texture {
  /** How far a sample lies from the line through the two before, which no trend affects. The root makes that nearly normal. */
  roughness: Float64Array;
  /** Whether it equals the one before. */
  repeats: Float64Array;
}

/** A series that was sampled faster than `spacing` is thinned to it. One pass gives both, as it is over every sample. */
export function textureOf(edges: Float64Array, { time, values }: Series, spacing: number): Texture {
  const skip = Math.max(1, Math.round(spacing / spacingOf(time)) || 1);
  const roughness = new Float64Array(edges.length - 1);
  const repeats = new Float64Array(edges.length - 1);
  let index = skip * Math.ceil(indexesBetween(time, edges[0]).start / skip);
  let [previous = NaN, older = NaN] = twoBefore(values, index, skip);
  for (let slot = 0; slot < roughness.length; slot++) {
    const end = edges[slot + 1] ?? NaN;
    let [bends, bendCount, same, stepCount] = [0, 0, 0, 0];
    for (; index < time.length && (time[index] ?? NaN) < end; index += skip) {
      const value = values[index] ?? NaN;
      if (Number.isNaN(value)) continue;
      const bend = Math.sqrt(Math.abs(value - 2 * previous + older));
      if (Number.isFinite(bend)) {
        bends += bend;
        bendCount++;
      }
      if (value === previous) same++;
      if (!Number.isNaN(previous)) stepCount++;
      older = previous;
      previous = value;
    }
    roughness[slot] = bends / bendCount;
    repeats[slot] = same / stepCount;
  }
  return { roughness, repeats };
}

/** The latest first. */
function twoBefore(values: Float64Array, from: number, skip: number): number[] {
  const found: number[] = [];
  for (let index = from - skip; index >= 0 && found.length < 2; index -= skip) {
    const value = values[index] ?? NaN;
    if (!Number.isNaN(value)) found.push(value);
  }
  return found;
}
