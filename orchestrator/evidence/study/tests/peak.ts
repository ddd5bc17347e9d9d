import type { Scale } from './spreads.ts';

/** Slots from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** The window in which a row strays furthest. */
export interface Peak extends Span {
  /** Signed, in spreads. */
  height: number;
  scale: Scale;
}

export interface PeakSearch {
  /** Whether a slot is already the mean of many samples. */
  slotsAreMeans: boolean;
  /** Only windows that lie inside one of these count. */
  within: readonly Span[];
  /** Only departures that go this way count. */
  direction?: 1 | -1;
  /** The least spread that this row is measured in, by width of window. */
  floor: (width: number) => number;
}

/**
 * A departure must hold in two windows running, and counts as the lesser, so that one wild sample is
 * no finding. Where a slot is already the mean of many samples, one slot will do.
 */
export function peakAt(scale: Scale, row: number, search: PeakSearch): Peak | null {
  const { width, hop, means, spreads } = scale;
  const own = means[row] ?? new Float64Array();
  const apart = width === 1 && search.slotsAreMeans ? 0 : width / hop;
  const least = search.floor(width);
  let [best, height] = [-1, 0];
  for (const { start, end } of search.within) {
    const last = Math.min(own.length - 1, Math.floor((end - width) / hop)) - apart;
    for (let window = Math.ceil(start / hop); window <= last; window++) {
      const first = (own[window] ?? NaN) / Math.max(least, spreads[window] ?? NaN);
      const second = (own[window + apart] ?? NaN) / Math.max(least, spreads[window + apart] ?? NaN);
      if (Number.isNaN(first + second)) continue;
      const counts = first * second > 0 && first * (search.direction ?? first) > 0;
      const size = counts ? Math.min(Math.abs(first), Math.abs(second)) : 0;
      if (best >= 0 && size <= Math.abs(height)) continue;
      best = window;
      height = Math.sign(first) * size;
    }
  }
  return best < 0 ? null : { start: best * hop, end: (best + apart) * hop + width, height, scale };
}

/** The spans, without the slots of another. */
export function without(spans: readonly Span[], taken: Span): Span[] {
  return spans
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, taken.start) },
      { start: Math.max(start, taken.end), end },
    ])
    .filter(({ start, end }) => start < end);
}
