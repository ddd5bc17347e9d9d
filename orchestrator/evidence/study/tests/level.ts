import type { Series, Signal } from '../../../../schema/domain/data/dataset.ts';
import {
  count,
  first,
  last,
  max,
  median,
  min,
  present,
  steps,
} from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { normOf, storedNorm, subjectOf } from '../lineup/norms.ts';
import { seriesInRows, type Track, trackOf } from '../lineup/track.ts';
import { type Focus, scan, upwardsOnly } from './scan.ts';
import { ABNORMAL, type Departure, type Test, type TestResult } from './test.ts';

/** The share of a run that says where it began. */
const OPENING = 0.1;
/** With fewer, one wild first sample would make the rest of the run look like a drift. */
const FEWEST_OPENING_SAMPLES = 3;
/** A column with more values than this is free text or an id, and has no states to compare. */
const MAX_STATES = 20;
/** A level that lies this share as far out as the drift tells the same story. */
const AS_PLAIN = 0.75;

/** Whether the signal lies higher or lower than expected, and whether it moved there during the run. */
export function levelTests(lineup: Lineup, track: Track, focus?: Focus): Test[] {
  const signal = track.signal.name;
  const offsets = lineup.offsetsOf(track.rows, track.subject);
  // A flag and a log's rate only ever move in jumps.
  const weighsJumps = !track.isPerRun && !track.isFlag && !track.signal.fromLog;
  const level: Test = {
    signal,
    pattern: { kind: 'level' },
    ...scan(lineup, track, track.series, { focus, offsets, weighsJumps }),
  };
  const rows = lessOpenings(lineup, track, offsets.rows);
  if (!rows) return [level];
  const view = { ...track, subject: subjectOf(signal, 'drift') };
  const { departures, echo } = scan(lineup, view, track.series, {
    focus,
    offsets: { ...offsets, rows },
  });
  // A run that starts elsewhere in a cycle moves oddly from there, yet never leaves the usual levels.
  const drifts = [...departures].map(([row, drift]): [number, Departure] => [
    row,
    { ...drift, mistimed: level.departures.get(row)?.mistimed ?? drift.mistimed },
  ]);
  const drift: Test = { signal, pattern: { kind: 'drift' }, departures: new Map(drifts), echo };
  return isMeter(lineup, track) ? [meterTest(lineup, track, focus)] : [level, drift];
}

/** Only what it has counted since the run began follows a course. */
function meterTest(lineup: Lineup, track: Track, focus?: Focus): Test {
  const signal = track.signal.name;
  const rows = track.rows.map((row) => {
    const start = first(row);
    return row.map((value) => value - start);
  });
  const view = { ...track, subject: subjectOf(signal, 'counted'), rows };
  const counted = lineup.offsetsOf(rows, view.subject);
  // A run whose recording began late is behind by what it missed.
  const offsets = { ...counted, rows: lessOpenings(lineup, track, counted.rows) ?? counted.rows };
  const found = scan(lineup, view, track.series, { focus, offsets });
  return { signal, pattern: { kind: 'drift' }, ...found };
}

/** A meter only counts up, and where it stood when a run began says nothing of that run. */
export function isMeter(lineup: Lineup, { signal, rows }: Track): boolean {
  const countsUp = rows.every(
    (row) => min(steps(row)) >= 0 && first(row) > max(row) - first(row) && last(row) > first(row),
  );
  return normOf(lineup, 'isMeter', signal.name, () => countsUp) && countsUp;
}

/** Drops a drift that only repeats what the level shows, or is only the way back from an odd opening. */
export function withoutPlainDrift(results: readonly TestResult[]): TestResult[] {
  const level = results.find(({ pattern }) => pattern.kind === 'level');
  return results.filter(({ pattern, apparent, direction }) => {
    if (pattern.kind !== 'drift' || !level) return true;
    if (direction !== level.direction) return level.apparent < ABNORMAL;
    return !level.onset || level.apparent < AS_PLAIN * apparent;
  });
}

/** Each row's offsets, measured from where it began. Null where that cannot be told. */
function lessOpenings(lineup: Lineup, track: Track, rows: Float64Array[]): Float64Array[] | null {
  const counts = Float64Array.from(track.rows, count);
  const filled = lineup.learning
    ? median(counts.subarray(0, lineup.goodCount).filter((own) => own > 0))
    : (counts.at(-1) ?? 0);
  const isTold =
    lineup.rowsAreRuns && (filled / track.narrowest) * OPENING >= FEWEST_OPENING_SAMPLES;
  const learn = (): number => (isTold && !track.isFlag ? Math.ceil(filled * OPENING) : 0);
  if (normOf(lineup, 'openings', track.signal.name, learn) === 0 || !isTold) return null;
  // A tenth of a run that is still going is less steady than the good runs' openings were.
  const least = storedNorm(lineup, 'openings', track.signal.name) ?? 0;
  return rows.map((row) => {
    const values = present(row);
    const opening = median(values.subarray(0, Math.max(least, Math.ceil(values.length * OPENING))));
    return row.map((value) => value - opening);
  });
}

/** For each value of a categorical signal: whether a row spends more time in it than the good rows do. */
export function stateTests(lineup: Lineup, signal: Signal, focus?: Focus): Test[] {
  if (signal.levels.length > MAX_STATES) return [];
  const series = seriesInRows(lineup, signal.name);
  // A value that good runs held from first to last has no spread to be measured by.
  const held = storedNorm(lineup, 'values', signal.name);
  return signal.levels.flatMap((value, level): Test | [] => {
    if (held?.includes(level)) return [];
    const inState = eachOnce(series, ({ time, values }) => ({
      time,
      values: values.map((own) => (Number.isNaN(own) ? NaN : Number(own === level))),
    }));
    const track = trackOf(lineup, signal, inState, subjectOf(signal.name, 'state', value));
    const found = scan(lineup, track, series, { focus });
    return { signal: signal.name, pattern: { kind: 'state', value }, ...upwardsOnly(found) };
  });
}

/** The rows of a recording share one series, which is worked on once. */
function eachOnce(series: readonly Series[], change: (one: Series) => Series): Series[] {
  const changed = new Map([...new Set(series)].map((one) => [one, change(one)]));
  return series.map((one) => changed.get(one) ?? one);
}
