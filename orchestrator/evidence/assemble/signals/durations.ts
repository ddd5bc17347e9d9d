import type { Dataset, Signal } from '../../../../schema/domain/data/dataset.ts';
import { indexesBetween } from '../../../../schema/domain/data/series.ts';
import { max, min } from '../../../../schema/domain/data/statistics.ts';
import { timingSlack } from '../../study/lineup/sampling.ts';
import { type Duration, durationsOf } from '../../study/phases/durations.ts';
import { findPhases } from '../../study/phases/find-phases.ts';
import type { PlacedData } from '../assembly-steps.ts';
import { sliceRows } from '../rows.ts';
import type { BuiltSignal, SourcedSeries } from './build-signal.ts';
import type { Track } from './tracks.ts';

/** Adds each phase's duration and the run's length as signals, where they differ between runs. */
export function withDurations(placed: PlacedData): PlacedData {
  const { dataset, signals } = placed;
  const slack = timingSlack(dataset);
  const varies = ({ byRun }: BuiltSignal): boolean => {
    const lengths = Float64Array.from(byRun.values(), ({ values }) => values[0] ?? NaN);
    return max(lengths) - min(lengths) > slack;
  };
  const added = durationsOf(dataset, findPhases(dataset))
    .filter(({ name }) => !dataset.signals.some((signal) => signal.name === name))
    .map((duration) => asSignal(duration, placed))
    .filter(varies);
  const byName = new Map(added.map(({ signal, byRun }) => [signal.name, byRun]));
  return {
    ...placed,
    signals: [...signals, ...added],
    dataset: {
      ...dataset,
      signals: [...dataset.signals, ...added.map(({ signal }) => signal)],
      series: (run, signal) => byName.get(signal)?.get(run) ?? dataset.series(run, signal),
    },
  };
}

/** The same without the cells that they come from, for a data set that is only tested. */
export function withLengths(dataset: Dataset, durations: readonly Duration[]): Dataset {
  const byName = new Map(durations.map((duration) => [duration.name, duration]));
  return {
    ...dataset,
    signals: [
      ...dataset.signals,
      ...durations.map((duration) => durationSignal(duration, dataset.clock.unit)),
    ],
    series(run, signal) {
      const duration = byName.get(signal);
      if (!duration) return dataset.series(run, signal);
      const values = lengthsOf(duration, [run]);
      return duration.byRun.has(run) ? { time: new Float64Array(1), values } : undefined;
    },
  };
}

/** NaN for a run that it is unknown in. */
export function lengthsOf({ byRun }: Duration, runs: readonly string[]): Float64Array {
  return Float64Array.from(runs, (run) => {
    const { from = NaN, until = NaN } = byRun.get(run) ?? {};
    return until - from;
  });
}

function durationSignal({ name, phase }: Duration, unit: string): Signal {
  return { name, unit, kind: 'numeric', scope: 'perRun', levels: [], durationOf: { phase } };
}

function asSignal(duration: Duration, { dataset, signals }: PlacedData): BuiltSignal {
  const { phase, byRun } = duration;
  const derivation = `the time from the start of ${phase === null ? 'the run' : 'the phase'} to its end`;
  const series = [...byRun].flatMap(([run, { from, until, signal }]): [string, SourcedSeries][] => {
    const timed = signals.find((built) => built.signal.name === signal)?.byRun.get(run);
    const track = timed && timeCellAt(timed.tracks, until);
    const values = Float64Array.of(until - from);
    return track ? [[run, { time: new Float64Array(1), values, derivation, tracks: [track] }]] : [];
  });
  return {
    signal: durationSignal(duration, dataset.clock.unit),
    byRun: new Map(series),
    namesake: undefined,
  };
}

/** The cell that gives the time at which something ended. */
function timeCellAt(tracks: readonly Track[], time: number): Track | undefined {
  const track = tracks.findLast((one) => (one.time[0] ?? Infinity) <= time);
  if (!track) return undefined;
  const { end } = indexesBetween(track.time, undefined, time);
  return {
    ...track,
    ...sliceRows(track, end - 1, end),
    column: track.layout.time?.columns[0] ?? track.column,
  };
}
