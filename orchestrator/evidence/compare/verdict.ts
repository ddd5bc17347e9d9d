import type { Comparison } from '../../../schema/domain/comparison.ts';
import { max, quantile } from '../../../schema/domain/statistics.ts';
import { counted } from '../../../schema/domain/wording.ts';
import { ENOUGH_RUNS } from './deviations.ts';
import { ABNORMAL, isAbnormal, strongest } from './finding.ts';
import type { Lead } from './ranking.ts';
import { findingsOf, type Study } from './study.ts';

/** A run is abnormal when it is twice as odd as all but the oddest quarter of the good runs. */
const MARGIN = 2;
const USUAL_SHARE = 0.75;
/** However alike the good runs are, it takes the oddness of one signal half as far again as abnormal. */
const LEAST_ODDNESS = Math.log(1.5);
/** With too few good runs to calibrate on, it takes that of one signal three times as far. */
const UNCALIBRATED_ODDNESS = Math.log(3);

/** How far a run's signals lie beyond abnormal, in sum. Logarithms keep one wild signal from deciding. */
export function oddnessOf(found: Study, run: string): number {
  return distancesOf(found, run).reduce(
    (sum, distance) => sum + Math.max(0, Math.log(distance / ABNORMAL)),
    0,
  );
}

/** For each signal that can be tested in the run, its furthest departure. */
export function distancesOf(found: Study, run: string): number[] {
  return [...found.tests.keys()].flatMap(
    (signal) => strongest(findingsOf(found, signal, run))?.distance ?? [],
  );
}

export function verdictOf(
  found: Study,
  leads: readonly Lead[],
): Pick<Comparison, 'verdict' | 'reason'> {
  const { good, suspects } = found;
  const goodRuns = counted(good.length, 'good run');
  const subject = suspects.length === 1 ? 'The suspect run' : 'The suspect runs';
  const [differs, lies] = suspects.length === 1 ? ['differs', 'lies'] : ['differ', 'lie'];
  const inconclusive = (reason: string) => ({ verdict: 'inconclusive', reason }) as const;

  if (suspects.length === 0) return inconclusive('No run is marked as suspect.');
  if (good.length === 0) return inconclusive('There is no good run to compare with.');
  if (leads.every(({ findings }) => findings.length === 0)) {
    return inconclusive(
      `${subject} and the ${goodRuns} have too few values in common to be compared.`,
    );
  }

  const oddness = max(Float64Array.from(suspects, (run) => oddnessOf(found, run)));
  const where = `in ${counted(leads.filter(({ abnormal }) => abnormal).length, 'signal')}`;
  if (good.length < ENOUGH_RUNS) {
    const caveat = 'too few to show how much good runs differ from each other';
    const hasCourse = leads.some(({ findings }) =>
      findings.some((one) => isAbnormal(one) && one.stretch),
    );
    return hasCourse && oddness >= UNCALIBRATED_ODDNESS
      ? {
          verdict: 'abnormal',
          reason: `${subject} ${lies} far from the baseline ${where}, but that is only ${goodRuns}: ${caveat}.`,
        }
      : inconclusive(`The baseline is only ${goodRuns}: ${caveat}.`);
  }

  const usual = Float64Array.from(good, (run) => oddnessOf(found, run));
  const bar = Math.max(LEAST_ODDNESS, MARGIN * quantile(usual, USUAL_SHARE));
  const isTargetOff = leads.some(({ role, abnormal }) => role === 'target' && abnormal);
  if (oddness >= bar || isTargetOff) {
    const reason = `${subject} ${differs} from the ${goodRuns} by more than they differ from each other, ${where}.`;
    return { verdict: 'abnormal', reason };
  }
  if (oddness <= Math.max(LEAST_ODDNESS / MARGIN, max(usual))) {
    const reason = `${subject} ${differs} from the ${goodRuns} by no more than they differ from each other.`;
    return { verdict: 'nothing-abnormal', reason };
  }
  return inconclusive(
    `${subject} ${lies} just outside the ${goodRuns} ${where}: too little to tell from chance.`,
  );
}
