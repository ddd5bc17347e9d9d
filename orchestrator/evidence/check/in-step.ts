import type { Series } from '../../../schema/domain/data/dataset.ts';
import { formatValue } from '../../../schema/domain/data/format-value.ts';
import { joined } from '../../../schema/domain/data/series.ts';
import { max, median, min } from '../../../schema/domain/data/statistics.ts';
import { densestSignal } from '../study/lineup/sampling.ts';
import { hasCourse } from '../study/norms/place-run.ts';
import { progressOf } from '../study/phases/early-end.ts';
import { type Pair, phasesOf, slackOf } from './so-far.ts';

/** Why it cannot be told which part of the good runs a run is in, or null. */
export function whyOutOfStep(pair: Pair): string | null {
  const phases = phasesOf(pair);
  if (!phases) return null;
  const { run, good } = pair;
  if (progressOf(phases, run).phase < 0) {
    const keepToClock = good.durations
      .values()
      .every(({ shortest, longest }) => !(longest - shortest > good.slack));
    return keepToClock
      ? null
      : `It has none of the good runs’ phases in “${phases.signal}”, which is what brings runs into step.`;
  }
  const opening = phases.stretches.get(run)?.findIndex(Boolean) ?? 0;
  return opening > 0 && missedStart(pair) !== null
    ? `Its recording starts during “${phases.names[opening]}”, so it is not known how far that phase had come.`
    : null;
}

/**
 * A batch whose recording began late is given an empty sample at the usual start. Without it, what was
 * recorded would be stretched over the whole batch, and the batch taken to be short.
 */
export function fromUsualStart(pair: Pair): Pair {
  const start = missedStart(pair);
  if (start === null) return pair;
  const { dataset, run, good } = pair;
  const padded = (signal: string, series: Series): Series => ({
    time: joined([Float64Array.of(start), series.time]),
    values: joined([
      Float64Array.of(
        signal === good.layout.phases?.signal ? (good.layout.phases.values[0] ?? NaN) : NaN,
      ),
      series.values,
    ]),
  });
  const timed = new Map(
    dataset.signals.flatMap(({ name, scope }) => {
      const series = scope === 'timeCourse' && dataset.series(run, name);
      return series && start < (series.time[0] ?? NaN) ? [[name, padded(name, series)]] : [];
    }),
  );
  const series = (name: string, signal: string): Series | undefined =>
    timed.get(signal) ?? dataset.series(name, signal);
  return { ...pair, dataset: { ...dataset, series } };
}

/** Says so if the run has samples from before any course of the good runs begins. */
export function earlyPartInWords(pair: Pair): string | null {
  const { dataset, run, good } = pair;
  if (!hasCourse(good) || good.layout.phases || good.layout.template) return null;
  const early = good.layout.first - (densestSignal(dataset, run).time[0] ?? NaN);
  return early > slackOf(pair)
    ? `Its first ${formatValue(early, dataset.clock.unit)} lie before the good runs start, and took no part.`
    : null;
}

/** The time at which all good batches start, if this one's recording starts after it. */
function missedStart(pair: Pair): number | null {
  const { dataset, run, good } = pair;
  const starts = Float64Array.from(good.runs, ({ from }) => from);
  const late = (densestSignal(dataset, run).time[0] ?? NaN) - max(starts);
  const isShared = max(starts) - min(starts) <= good.slack;
  return good.layout.areBatches && isShared && late > slackOf(pair) ? median(starts) : null;
}
