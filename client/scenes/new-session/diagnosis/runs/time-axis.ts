import type { WholeSeriesFragment } from '../../../../graphql/generated/operations.ts';
import type { Stretch } from '../diagnosis-values.ts';

type Series = Pick<WholeSeriesFragment, 'timeUnit' | 'points'>;

/** Reads and writes the times of one series as the analysis does, and places them from 0 to 1. */
export interface TimeAxis {
  textAt: (share: number) => string;
  shareOf: (time: number) => number;
  /** Null for a stretch that does not begin, or whose text is no time. */
  sharesOf: (stretch: Stretch) => [from: number, until: number] | null;
}

const ZONE = /(Z|[+-]\d\d:?\d\d)$/i;

function instantOf(text: string): number {
  const iso = text.replace(' ', 'T');
  return Date.parse(iso.includes('T') && !ZONE.test(iso) ? `${iso}Z` : iso);
}

export function timeAxis({ timeUnit, points }: Series): TimeAxis {
  const times = points.map(({ time }) => time);
  const [start = 0, end = start] = [times[0], times.at(-1)];
  const shareOf = (time: number): number => (end > start ? (time - start) / (end - start) : 0);
  const write = (time: number): string =>
    timeUnit === null ? new Date(time).toISOString().replace('.000', '') : String(time);
  const placeOf = (text: string): number => {
    const time = timeUnit === null ? instantOf(text.trim()) : Number.parseFloat(text);
    return Math.min(Math.max(shareOf(time), 0), 1);
  };

  return {
    shareOf,
    textAt(share) {
      const distance = (time: number): number => Math.abs(shareOf(time) - share);
      return write(
        times.reduce(
          (nearest, time) => (distance(time) < distance(nearest) ? time : nearest),
          start,
        ),
      );
    },
    sharesOf({ after, until }) {
      const [from, to] = [placeOf(after), until.trim() === '' ? 1 : placeOf(until)];
      return from <= to ? [from, to] : null;
    },
  };
}
