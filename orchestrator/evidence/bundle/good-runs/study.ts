import { unique } from '../../../../schema/domain/common/lists.ts';
import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import { count, max, min } from '../../../../schema/domain/data/statistics.ts';
import { lengthsOf, withLengths } from '../../assemble/signals/durations.ts';
import { densestSignal, timingSlack } from '../../study/lineup/sampling.ts';
import { type Learned, learnFromGoodRuns } from '../../study/norms/learn.ts';
import { durationsOf } from '../../study/phases/durations.ts';
import { findPhases } from '../../study/phases/find-phases.ts';
import type { StudyInput } from '../../study/study-input.ts';
import { checksumOf } from './checksum.ts';
import type { ChosenRuns } from './choose.ts';

/** All that `check` needs of the good runs, so that it never reads or tests their samples. */
export interface GoodRuns extends Learned {
  /** How many there are, of which `runs` may be a sample. */
  total: number;
  runs: { name: string; checksum: number; from: number; until: number; samples: number }[];
  /** By signal: how many of the runs have it, whether any has an empty cell in it, and which of its categories occur. */
  signals: Map<string, { runs: number; hasGaps: boolean; levels: number[] }>;
  durations: Map<string, { shortest: number; longest: number }>;
  /** By how much two durations may differ and still be the same. */
  slack: number;
}

export function studyGoodRuns(input: StudyInput, { good, total, witnesses }: ChosenRuns): GoodRuns {
  const dataset: Dataset = {
    ...input.dataset,
    runs: [
      ...good.map((name) => ({ name, role: 'baseline' as const })),
      ...witnesses.map((name) => ({ name, role: 'suspect' as const })),
    ],
    signals: input.dataset.signals.filter(({ durationOf }) => !durationOf),
  };
  // Also those that no good run differs in, as a new one may.
  const durations = durationsOf(dataset, findPhases(dataset)).filter(
    ({ name, byRun }) => byRun.size > 0 && !dataset.signals.some((signal) => signal.name === name),
  );
  const learned = learnFromGoodRuns({ ...input, dataset: withLengths(dataset, durations) });
  return {
    ...learned,
    total,
    runs: good.map((name) => {
      const { time } = densestSignal(dataset, name);
      const [from = NaN, until = NaN] = [time[0], time.at(-1)];
      return { name, checksum: checksumOf(dataset, name), from, until, samples: time.length };
    }),
    signals: new Map(
      dataset.signals.map(({ name, kind }) => {
        const all = good.flatMap((run) => dataset.series(run, name) ?? []);
        const hasGaps = all.some(({ values }) => count(values) < values.length);
        const seen =
          kind === 'categorical' ? all.flatMap(({ values }) => [...new Set(values)]) : [];
        return [name, { runs: all.length, hasGaps, levels: unique(seen).filter(Number.isFinite) }];
      }),
    ),
    durations: new Map(
      durations.map((duration) => {
        const lengths = lengthsOf(duration, good);
        return [duration.name, { shortest: min(lengths), longest: max(lengths) }];
      }),
    ),
    slack: timingSlack(dataset),
  };
}
