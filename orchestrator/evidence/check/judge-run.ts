import { counted, listed } from '../../../schema/domain/common/wording.ts';
import type { Dataset, Series, Signal } from '../../../schema/domain/data/dataset.ts';
import type { RankedSignal } from '../../../schema/domain/diagnosis/comparison.ts';
import type { CheckedRun, SignalAtFault } from '../../../schema/domain/diagnosis/run-check.ts';
import type { SourcedSeries } from '../assemble/signals/build-signal.ts';
import { hasLimits } from '../bundle/findings/limit-cells.ts';
import { checksumOf } from '../bundle/good-runs/checksum.ts';
import { rankedSignal } from '../study/lineup-study.ts';
import { densestSignal } from '../study/lineup/sampling.ts';
import { assessAgainst } from '../study/norms/judge.ts';
import type { Baseline } from './baseline.ts';
import type { NewRun } from './new-runs.ts';
import { lengthsIfShort, type Pair, phasesOf, withDurationsSoFar } from './so-far.ts';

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
  const { good, input, terms, isFinished } = judging;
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

  // A file called latest.csv may be among the good runs too.
  let suspect = run.name;
  while (good.layout.phases?.stretches.has(suspect)) suspect += ' (new)';
  const pairOf = (series: ReadonlyMap<string, Series>): Pair => ({
    good,
    run: suspect,
    dataset: {
      runs: [{ name: suspect, role: 'suspect' }],
      // What only the bundle's suspects had has nothing to be compared with.
      signals: terms.signals.filter(({ name }) => good.signals.get(name)?.runs !== 0),
      clock: terms.clock,
      events: [],
      series: (_, signal) => series.get(signal),
    },
  });
  const whole = pairOf(run.series);
  const obstacle = obstacleTo(whole, usual, missing);
  if (obstacle) return { ...checked, verdict: 'not-comparable', reason: obstacle };
  const checksum = checksumOf(whole.dataset, suspect);
  if (good.runs.some((one) => one.checksum === checksum))
    return { ...checked, verdict: 'normal', reason: 'It is one of the good runs.' };

  const lengths = lengthsIfShort(whole);
  const isGoing = lengths !== null && !isFinished;
  const pair = isGoing
    ? pairOf(new Map([...run.series].map(([name, one]) => [name, withoutOpenLine(one, judging)])))
    : whole;
  const { dataset, growing } = withDurationsSoFar(pair, isFinished);
  const soFar = isGoing ? { ...lengths, growing } : null;
  const placing = { run: suspect, phases: phasesOf(pair), isShort: lengths !== null };
  const assessment = assessAgainst(good, { ...input, dataset }, placing);
  const { verdict, reason, ranked, resultsIn } = assessment;
  if ([...resultsIn(0).values()].every(({ length }) => length === 0))
    return { ...checked, soFar, verdict: 'not-comparable', reason };

  if (verdict !== 'nothing-abnormal') {
    const atFault = ranked
      .map((one) => rankedSignal(assessment, one))
      .filter(({ abnormal }) => abnormal);
    return {
      ...checked,
      soFar,
      verdict,
      reason,
      signals: atFault.map((one) => asFault(one, dataset, run.name)),
    };
  }
  const limited = limitedSignals(run, judging);
  if (limited.length === 0) return { ...checked, soFar, verdict: 'normal', reason };
  const doubt = `Cells that give a limit in place of a value set it apart in ${listed(limited, NAMES_SHOWN)}, and cannot be compared. Nothing else is abnormal.`;
  return { ...checked, soFar, verdict: 'inconclusive', reason: doubt };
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

/** A limit such as `>300` is left out of the samples, so no test sees it. */
function limitedSignals({ series }: NewRun, { good, terms }: Judging): string[] {
  return [...series]
    .filter(([signal, own]) => hasLimits(own) && !good.signals.get(signal)?.hasGaps)
    .filter(([signal]) => !terms.signals.find(({ name }) => name === signal)?.hasBadSamples)
    .map(([signal]) => signal);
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
