import { indexesBetween } from '../../../../schema/domain/data/series.ts';
import { median, sd } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { subjectOf } from '../lineup/norms.ts';
import { flagFloor, type Track } from '../lineup/track.ts';
import { type Focus, scan, upwardsOnly } from './scan.ts';
import { type Departure, isAbnormal, type Test } from './test.ts';

/** The factors between the units that get mixed up: percent, metric prefixes, minutes and hours. */
const UNIT_FACTORS = [10, 60, 100, 1000, 3600, 1e6];
/** How near to such a factor a ratio must be, as a share of it. */
const FACTOR_TOLERANCE = 0.1;
/** A signal that comes back after less than this share of its row was only out of contact. */
const LONG_SILENCE = 0.5;

/** Whether the signal falls silent, while its run goes on, where the good rows have it. */
export function blankTests(lineup: Lineup, track: Track, focus?: Focus): Test[] {
  // The recorder said that it had no measurement, which tells of the recorder and not of the process.
  if (track.isPerRun || track.signal.hasBadSamples) return [];
  const rows = track.rows.map((slots, index) => {
    const row = lineup.rows[index];
    // A run that was recorded without this column has not lost it.
    if (!row || !track.series[index]?.time.length) return slots;
    return slots.map((value, slot) => {
      if (!Number.isNaN(value)) return 0;
      const times = lineup.recordedIn(row);
      const next = times[indexesBetween(times, row.edges[slot]).start] ?? Infinity;
      return next < (row.edges[slot + 1] ?? NaN) ? 1 : NaN;
    });
  });
  if (!rows.some((row) => row.includes(1))) return [];

  const series = lineup.rows.map(lineup.recordedIn).map((time) => ({ time, values: time }));
  const subject = subjectOf(track.signal.name, 'blank');
  const view = { subject, rows, narrowest: track.narrowest, floor: flagFloor(track.narrowest) };
  const { departures, echo } = upwardsOnly(scan(lineup, view, series, { focus }));
  const lasts = ([row, { coverage }]: [number, Departure]): boolean =>
    focus !== undefined || coverage >= LONG_SILENCE || rows[row]?.findLast(Number.isFinite) === 1;
  const lasting = new Map([...departures].filter(lasts));
  return [{ signal: track.signal.name, pattern: { kind: 'blank' }, departures: lasting, echo }];
}

/** The runs whose level is off, from first to last, by just the factor between two units. */
export function rescalingTests(lineup: Lineup, track: Track, level: Test): Test[] {
  if (track.isFlag || !lineup.rowsAreRuns) return [];
  const isRescaled = (departure: Departure, row: Float64Array): boolean => {
    if (departure.onset) return false;
    const ratio = median(row) / track.norm.median;
    const factor = Math.max(ratio, 1 / ratio);
    const isKnown = UNIT_FACTORS.some((known) => Math.abs(factor / known - 1) < FACTOR_TOLERANCE);
    // A new unit scales the movement as well as the level.
    return isKnown && !(Math.abs(Math.log(sd(row) / track.norm.sd / ratio)) > Math.LN2);
  };
  const departures = new Map(
    [...level.departures].filter(
      ([row, departure]) =>
        isAbnormal(departure) && isRescaled(departure, track.rows[row] ?? new Float64Array()),
    ),
  );
  return departures.size > 0 ? [{ ...level, pattern: { kind: 'rescaled' }, departures }] : [];
}
