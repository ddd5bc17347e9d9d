import { listed } from '../../../schema/domain/common/wording.ts';
import { max, min } from '../../../schema/domain/data/statistics.ts';
import type { CheckedRun } from '../../../schema/domain/diagnosis/run-check.ts';
import { hasLimits } from '../bundle/findings/limit-cells.ts';
import { ENOUGH_RUNS } from '../study/lineup/lineup.ts';
import { saysTrouble } from '../study/roles/vocabulary.ts';
import type { Baseline } from './baseline.ts';
import type { NewRun } from './new-runs.ts';

const NAMES_SHOWN = 5;

type Known = Pick<Baseline, 'good' | 'terms'>;

/** What keeps a run from being normal though no test finds it abnormal, or null. */
export function untestedSigns(
  run: NewRun,
  known: Known,
): Pick<CheckedRun, 'verdict' | 'reason'> | null {
  const failures = ownFailures(run, known);
  if (failures.length > 0) {
    const reason = `It has ${listed(failures, NAMES_SHOWN)}, which no good run has. Nothing else is abnormal.`;
    return { verdict: 'abnormal', reason };
  }
  const switched = switchedSignals(run, known);
  if (switched.length > 0) {
    const reason = `It changes in ${listed(switched, NAMES_SHOWN)}, which each good run holds from first to last. Nothing else is abnormal.`;
    return { verdict: 'inconclusive', reason };
  }
  const limited = limitedSignals(run, known);
  if (limited.length === 0) return null;
  const reason = `Cells that give a limit in place of a value set it apart in ${listed(limited, NAMES_SHOWN)}, and cannot be compared. Nothing else is abnormal.`;
  return { verdict: 'inconclusive', reason };
}

/** To the tests, a value that holds for a whole run is one of many, as a new lot is. */
function ownFailures({ series }: NewRun, { good, terms }: Known): string[] {
  return terms.signals.flatMap(({ name, levels }) => {
    const usual = good.signals.get(name)?.levels ?? [];
    // Where good runs have errors too, a new kind of them is for the tests to weigh.
    if (usual.length === 0 || usual.some((level) => saysTrouble(levels[level] ?? ''))) return [];
    const own = new Set(series.get(name)?.values.filter(Number.isFinite));
    const [value] = own.size === 1 ? [...own].flatMap((level) => levels[level] ?? []) : [];
    return value !== undefined && saysTrouble(value) ? `“${value}” in ${name}` : [];
  });
}

/** A value that each good run holds throughout has no spread for a test to go by. */
function switchedSignals({ series }: NewRun, { good }: Known): string[] {
  const isHeld = (signal: string): boolean =>
    good.norms.byKind.isConstant?.get(signal) === true &&
    (good.signals.get(signal)?.runs ?? 0) >= ENOUGH_RUNS;
  return [...series]
    .filter(([signal, { values }]) => isHeld(signal) && min(values) < max(values))
    .map(([signal]) => signal);
}

/** A limit such as `>300` is left out of the samples, so no test sees it. */
function limitedSignals({ series }: NewRun, { good, terms }: Known): string[] {
  return [...series]
    .filter(([signal, own]) => hasLimits(own) && !good.signals.get(signal)?.hasGaps)
    .filter(([signal]) => !terms.signals.find(({ name }) => name === signal)?.hasBadSamples)
    .map(([signal]) => signal);
}
