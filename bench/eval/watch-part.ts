import { join } from 'node:path';
import type { SourcedSeries } from '../../orchestrator/evidence/assemble/signals/build-signal.ts';
import { studyInputOf } from '../../orchestrator/evidence/assemble/study-input-of.ts';
import type { Bundle } from '../../orchestrator/evidence/bundle/bundle.ts';
import { studyGoodRuns } from '../../orchestrator/evidence/bundle/good-runs/study.ts';
import { judgeRun } from '../../orchestrator/evidence/check/judge-run.ts';
import type { NewRun } from '../../orchestrator/evidence/check/new-runs.ts';
import { densestSignal } from '../../orchestrator/evidence/study/lineup/sampling.ts';
import { type Dataset, runsWithRole } from '../../schema/domain/data/dataset.ts';
import { between } from '../../schema/domain/data/series.ts';
import type { CheckVerdict } from '../../schema/domain/diagnosis/run-check.ts';
import { type EvalCase, fieldCases, tidyCases } from './cases.ts';
import type { Mark, Part } from './part.ts';
import { bundleFor } from './run-case.ts';
import { counts, percent, type Tally } from './scores.ts';

/** How far a run has come when it is checked. */
const SHARES = { whole: 1, 'three quarters': 0.75, half: 0.5, 'a quarter': 0.25 };
/** How many good runs of a case are held out, one at a time. */
const HELD_OUT = 8;
const REAL_BATCHES = new Set(['batch-01', 'batch-02']);

interface Trial {
  row: string;
  share: string;
  isBad: boolean;
  verdict: CheckVerdict;
}

/** Checks runs against good runs that do not include them, whole and as they would have been on the way. */
export const watch: Part = {
  needs: 'cases',
  async run({ folder, scratch, each, isWanted }) {
    const batches = await fieldCases(join(folder, '..', 'field'));
    const sets = {
      'Tidy cases': await tidyCases(folder),
      'Real batches': batches.filter(({ id }) => REAL_BATCHES.has(id)),
    };
    const trials: Trial[] = [];
    for (const [name, cases] of Object.entries(sets)) {
      for (const one of cases.filter(({ id }) => isWanted(id))) {
        const own = trialsOf(name, one, await bundleFor(one, scratch));
        if (each) console.log(one.id, own.map(({ verdict }) => verdict).join(' '));
        trials.push(...own);
      }
    }
    if (trials.length === 0) return [];
    console.log('\nChecks of held-out runs: abnormal / inconclusive / normal / not comparable');
    console.table(tableOf(trials));
    return falseAlarms(trials.filter(({ isBad }) => !isBad));
  },
};

function trialsOf(set: string, { id, truth }: EvalCase, bundle: Bundle): Trial[] {
  const { dataset } = bundle;
  const [suspects, good] = [runsWithRole(dataset, 'suspect'), runsWithRole(dataset, 'baseline')];
  // The cases of one source share their good runs, so only the controls' are held out.
  const isSource = !truth.fault || REAL_BATCHES.has(id);
  const every = Math.ceil(good.length / HELD_OUT);
  const heldOut = isSource ? good.filter((_, index) => index % every === 0) : [];
  const input = { ...studyInputOf(bundle), isSelfChosen: false };
  const signals = dataset.signals.filter(({ durationOf }) => !durationOf);

  return [...suspects, ...heldOut].flatMap((run) => {
    const others = good.filter((name) => name !== run);
    const judging = {
      // The run is new, so it is no witness beside a lone good run either.
      good: studyGoodRuns(input, { good: others, total: others.length, witnesses: [] }),
      input,
      terms: { clock: dataset.clock, signals, counters: new Set<string>() },
      isFinished: false,
      openFiles: new Set<string>(),
    };
    const isBad = truth.fault && suspects.includes(run);
    return Object.entries(SHARES).map(([share, part]) => {
      const { verdict } = judgeRun(runUpTo(dataset, run, part), judging);
      return { row: `${set}, ${isBad ? 'bad' : 'good'} runs`, share, isBad, verdict };
    });
  });
}

/** The run's time courses, up to a share of its length. */
function runUpTo(dataset: Dataset, name: string, share: number): NewRun {
  const { time } = densestSignal(dataset, name);
  const until = share * (time.at(-1) ?? NaN) + (1 - share) * (time[0] ?? NaN);
  const series = dataset.signals.flatMap(({ name: signal, scope }): [string, SourcedSeries][] => {
    const whole = scope === 'timeCourse' && dataset.series(name, signal);
    return whole ? [[signal, { ...between(whole, undefined, until), tracks: [] }]] : [];
  });
  return { name, series: new Map(series) };
}

function tableOf(trials: readonly Trial[]): Record<string, Record<string, string>> {
  const tally = (some: readonly Trial[]): string =>
    ['abnormal', 'inconclusive', 'normal', 'not-comparable']
      .map((verdict) => some.filter((one) => one.verdict === verdict).length)
      .join(' / ');
  const byShare = (some: readonly Trial[]): [string, string][] =>
    [...Map.groupBy(some, ({ share }) => share)].map(([share, own]) => [share, tally(own)]);
  const rows = [...Map.groupBy(trials, ({ row }) => row)];
  return Object.fromEntries(rows.map(([row, some]) => [row, Object.fromEntries(byShare(some))]));
}

function falseAlarms(good: readonly Trial[]): Mark[] {
  return [...Map.groupBy(good, ({ share }) => share)].map(([share, some]) => {
    const alarms: Tally = [some.filter((one) => one.verdict === 'abnormal').length, some.length];
    return {
      work: `Check: good runs called abnormal, ${share}`,
      goal: 'at most 5%',
      measured: counts(alarms),
      met: percent(alarms) <= 5,
    };
  });
}
