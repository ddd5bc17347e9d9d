import type { Comparison } from '../../../schema/domain/comparison.ts';
import { max, quantile } from '../../../schema/domain/statistics.ts';
import { counted } from '../../../schema/domain/wording.ts';
import { ENOUGH_RUNS } from './deviations.ts';
import { ABNORMAL, type Finding, strongest } from './finding.ts';
import type { Lead } from './ranking.ts';
import { ODD_SHARE } from './scan.ts';
import { findingsOf, type Study } from './study.ts';

/** A run is abnormal when it is twice as odd as all but the oddest quarter of the good runs. */
const MARGIN = 2;
const USUAL_SHARE = 0.75;
/** The more signals, the further the wildest strays by chance: in real data, about as this root of their number. */
const WILDEST_ROOT = 6;
/** Doing the usual thing at an unusual time counts half: cycles and phases often run early or late. */
const MISTIMED_SHARE = 0.5;
/** With just two good runs, only a change this far out, to values that they never had, is certain. */
const UNMISTAKABLE = 4 * ABNORMAL;

/** How far a run's signals lie beyond abnormal, in sum. Logarithms keep one wild signal from deciding. */
export function oddnessOf(found: Study, run: string): number {
  const excessOf = ({ distance, mistimed }: Finding): number =>
    Math.log(distance / ABNORMAL) * (mistimed ? MISTIMED_SHARE : 1);
  return [...found.tests.keys()].reduce(
    (sum, signal) => sum + Math.max(0, ...findingsOf(found, signal, run).map(excessOf)),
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
    return good.length > 1 && leads.some(({ findings }) => findings.some(isUnmistakable))
      ? {
          verdict: 'abnormal',
          reason: `${subject} ${lies} far from the baseline ${where}, but that is only ${goodRuns}: ${caveat}.`,
        }
      : inconclusive(`The baseline is only ${goodRuns}: ${caveat}.`);
  }

  const usual = Float64Array.from(good, (run) => oddnessOf(found, run));
  const beyondMost = Math.max(leastOddness(found), MARGIN * quantile(usual, USUAL_SHARE));
  const beyondAll = Math.max(beyondMost, quantile(usual, 1 - ODD_SHARE));
  const isTargetOff = leads.some(({ role, abnormal }) => role === 'target' && abnormal);
  if (oddness >= beyondAll || isTargetOff) {
    const reason = `${subject} ${differs} from the ${goodRuns} by more than they differ from each other, ${where}.`;
    return { verdict: 'abnormal', reason };
  }
  // One odd good run can cast doubt on a suspect's guilt, but cannot clear it.
  if (oddness <= Math.min(beyondMost, beyondAll / MARGIN)) {
    const reason = `${subject} ${differs} from the ${goodRuns} by no more than they differ from each other.`;
    return { verdict: 'nothing-abnormal', reason };
  }
  return inconclusive(
    `${subject} ${differs} from the ${goodRuns} ${where}, but not clearly by more than the oddest of them does.`,
  );
}

function isUnmistakable({ distance, onset, mistimed, pattern }: Finding): boolean {
  return distance >= UNMISTAKABLE && onset !== null && !mistimed && pattern.kind !== 'relation';
}

/** What one signal must show when the good runs show nothing. The tamer they are, the less it takes. */
function leastOddness(found: Study): number {
  const byChance = Math.log(1 + found.tests.size) / WILDEST_ROOT;
  const furthest = max(Float64Array.from(found.good.flatMap((run) => distancesOf(found, run))));
  return Math.min(byChance, Math.max(Number.EPSILON, Math.log((MARGIN * furthest) / ABNORMAL)));
}
