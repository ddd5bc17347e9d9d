import type { Dataset } from '../../../schema/domain/data/dataset.ts';
import { median, min } from '../../../schema/domain/data/statistics.ts';
import type { SoFar } from '../../../schema/domain/diagnosis/run-check.ts';
import { lengthsOf, withLengths } from '../assemble/signals/durations.ts';
import type { GoodRuns } from '../bundle/good-runs/study.ts';
import { densestSignal, timingSlack } from '../study/lineup/sampling.ts';
import { type Duration, durationsOf } from '../study/phases/durations.ts';
import { earlyEnd, progressOf } from '../study/phases/early-end.ts';
import { type Phases, withRun } from '../study/phases/find-phases.ts';

/** A new run, alone in its data set, and the good runs that it is held against. */
export interface Pair {
  dataset: Dataset;
  run: string;
  good: GoodRuns;
}

/** Of the good runs and of the new one. */
export function phasesOf({ dataset, run, good }: Pair): Phases | null {
  return good.layout.phases && withRun(good.layout.phases, dataset, run);
}

/** Null unless the run has not come as far as the good runs: by its phase, or else by the clock. */
export function lengthsIfShort(pair: Pair): Omit<SoFar, 'growing'> | null {
  const { dataset, run, good } = pair;
  const { time } = densestSignal(dataset, run);
  const length = (time.at(-1) ?? NaN) - (time[0] ?? NaN);
  const lengths = Float64Array.from(good.runs, ({ from, until }) => until - from);
  const [phases, slack, names] = [phasesOf(pair), slackOf(pair), good.runs.map(({ name }) => name)];
  const isShort = phases?.stretches.has(run)
    ? earlyEnd(phases, names, [run], slack) !== null
    : length < min(lengths) - slack;
  return isShort ? { length, usual: median(lengths) } : null;
}

/**
 * Adds the durations that analysis would. Unless the run is finished, its length and its latest phase
 * may still grow, so they count only once they are longer than in every good run.
 */
export function withDurationsSoFar(
  pair: Pair,
  isFinished: boolean,
): { dataset: Dataset; growing: string[] } {
  const { dataset, run, good } = pair;
  const [phases, slack] = [phasesOf(pair), slackOf(pair)];
  const latestPhase = phases?.names[progressOf(phases, run).phase];
  const counted: Duration[] = [];
  const growing: string[] = [];
  for (const duration of durationsOf(dataset, phases)) {
    const [own = NaN] = lengthsOf(duration, [run]);
    const { shortest = NaN, longest = NaN } = good.durations.get(duration.name) ?? {};
    if (!(Math.max(own, longest) - Math.min(own, shortest) > slack)) continue;
    const mayGrow = !isFinished && (duration.phase === null || duration.phase === latestPhase);
    if (mayGrow && own < longest) growing.push(duration.name);
    else counted.push(duration);
  }
  return { dataset: withLengths(dataset, counted), growing };
}

export function slackOf({ dataset, good }: Pair): number {
  return Math.max(good.slack, timingSlack(dataset) || 0);
}
