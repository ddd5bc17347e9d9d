import { counted, listed } from '../../../schema/domain/common/wording.ts';
import type { Dataset, Series, Signal } from '../../../schema/domain/data/dataset.ts';
import type { RankedSignal } from '../../../schema/domain/diagnosis/comparison.ts';
import type {
  CheckedRun,
  SignalAtFault,
  SoFar,
} from '../../../schema/domain/diagnosis/run-check.ts';
import type { SourcedSeries } from '../assemble/signals/build-signal.ts';
import { checksumOf } from '../bundle/good-runs/checksum.ts';
import { rankedSignal } from '../study/lineup-study.ts';
import { densestSignal } from '../study/lineup/sampling.ts';
import { assessAgainst } from '../study/norms/judge.ts';
import type { Assessment } from '../study/ranking/assess.ts';
import type { Baseline } from './baseline.ts';
import { earlyPartInWords, fromUsualStart, whyOutOfStep } from './in-step.ts';
import type { NewRun } from './new-runs.ts';
import { lengthsIfShort, type Pair, phasesOf, withDurationsSoFar } from './so-far.ts';
import { untestedSigns } from './untested-signs.ts';

const NAMES_SHOWN = 5;
/** With fewer, a run has no course to compare. */
const FEWEST_SAMPLES = 3;

export interface Judging extends Pick<Baseline, 'good' | 'input' | 'terms'> {
  isFinished: boolean;
  /** The text files whose last line has no end, and so may be half written. */
  openFiles: ReadonlySet<string>;
}

/** The verdict of the `runs` study's tests on this run alone. */
export function judgeRun(run: NewRun, judging: Judging): CheckedRun {
  const { good, terms } = judging;
  const usual = terms.signals.filter(
    ({ name }) => 2 * (good.signals.get(name)?.runs ?? 0) > good.runs.length,
  );
  const missing = usual.filter(({ name }) => !run.series.has(name));
  const checked = {
    name: run.name,
    soFar: null,
    signals: [],
    notCompared: missing.map(({ name }) => name),
  };

  const whole = pairOf(run.name, run.series, judging);
  const obstacle = obstacleTo(whole, usual, missing) ?? whyOutOfStep(whole);
  if (obstacle) return { ...checked, verdict: 'not-comparable', reason: obstacle };
  const checksum = checksumOf(whole.dataset, whole.run);
  if (good.runs.some((one) => one.checksum === checksum))
    return { ...checked, verdict: 'normal', reason: 'It is one of the good runs.' };

  const { assessment, soFar } = assessSoFar(run, fromUsualStart(whole), judging);
  const { verdict, ranked, resultsIn, input } = assessment;
  const reason = [assessment.reason, earlyPartInWords(whole) ?? []].flat().join(' ');
  if ([...resultsIn(0).values()].every(({ length }) => length === 0))
    return { ...checked, soFar, verdict: 'not-comparable', reason };
  if (verdict === 'nothing-abnormal')
    return { ...checked, soFar, verdict: 'normal', reason, ...untestedSigns(run, judging) };

  const signals = ranked
    .map((one) => rankedSignal(assessment, one))
    .filter(({ abnormal }) => abnormal)
    .map((one) => asFault(one, input.dataset, run.name));
  return { ...checked, soFar, verdict, reason, signals };
}

function pairOf(name: string, series: ReadonlyMap<string, Series>, { good, terms }: Judging): Pair {
  // A file called latest.csv may be among the good runs too.
  let run = name;
  while (good.layout.phases?.stretches.has(run)) run += ' (new)';
  const dataset: Dataset = {
    runs: [{ name: run, role: 'suspect' }],
    // What only the bundle's suspects had has nothing to be compared with.
    signals: terms.signals.filter((signal) => good.signals.get(signal.name)?.runs !== 0),
    clock: terms.clock,
    events: [],
    series: (_, signal) => series.get(signal),
  };
  return { good, run, dataset };
}

function assessSoFar(
  { name, series }: NewRun,
  whole: Pair,
  judging: Judging,
): { assessment: Assessment; soFar: SoFar | null } {
  const { good, input, isFinished } = judging;
  const lengths = lengthsIfShort(whole);
  const isGoing = lengths !== null && !isFinished;
  const settled = new Map(
    [...series].map(([signal, one]) => [signal, withoutOpenLine(one, judging)]),
  );
  const pair = isGoing ? fromUsualStart(pairOf(name, settled, judging)) : whole;
  const { dataset, growing } = withDurationsSoFar(pair, isFinished);
  const placing = { run: pair.run, phases: phasesOf(pair), isShort: lengths !== null };
  return {
    assessment: assessAgainst(good, { ...input, dataset }, placing),
    soFar: isGoing ? { ...lengths, growing } : null,
  };
}

/** Why the run cannot be compared, or null. Values that come once a run may be yet to come. */
function obstacleTo(
  { dataset, run, good }: Pair,
  usual: readonly Signal[],
  missing: readonly Signal[],
): string | null {
  const scope = usual.some((signal) => signal.scope === 'timeCourse') ? 'timeCourse' : 'perRun';
  // One log has more patterns than most tables have columns, and must not outvote them.
  const hasTables = usual.some((signal) => signal.scope === scope && !signal.fromLog);
  const namesIn = (some: readonly Signal[]): string[] =>
    some
      .filter((signal) => signal.scope === scope && !(hasTables && signal.fromLog))
      .map(({ name }) => name);
  const [needed, lacking] = [namesIn(usual), namesIn(missing)];
  if (2 * lacking.length > needed.length)
    return `It lacks ${lacking.length} of the good runs’ ${counted(needed.length, 'signal')}: ${listed(lacking, NAMES_SHOWN)}.`;
  if (scope === 'perRun') return null;

  const { time } = densestSignal(dataset, run);
  if (time.length < Math.min(FEWEST_SAMPLES, ...good.runs.map(({ samples }) => samples)))
    return `It has only ${counted(time.length, 'sample')} so far.`;
  const [first = NaN, last = NaN] = [time[0], time.at(-1)];
  return good.runs.some(({ from, until }) => first <= until && from <= last)
    ? null
    : `None of its times falls within a good run’s, which count from ${dataset.clock.zero}.`;
}

/** “12” on a line that is still being written may yet become “123.4”. */
function withoutOpenLine(series: SourcedSeries, { openFiles }: Judging): Series {
  const track = series.tracks.at(-1);
  if (track?.scope !== 'timeCourse' || series.time.length < 2) return series;
  const { file, rowCount } = track.layout.table;
  if (!openFiles.has(file) || track.rows.at(-1) !== rowCount - 1) return series;
  return { time: series.time.subarray(0, -1), values: series.values.subarray(0, -1) };
}

function asFault(ranked: RankedSignal, { signals }: Dataset, run: string): SignalAtFault {
  const { abnormal: _abnormal, onset, excursions, ...signal } = ranked;
  return {
    ...signal,
    unit: signals.find(({ name }) => name === signal.name)?.unit ?? null,
    onset: onset && { ...onset, run },
    excursions: excursions.map((excursion) => ({ ...excursion, run })),
  };
}
