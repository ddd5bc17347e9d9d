import { counted } from '../../../../schema/domain/common/wording.ts';
import { quantile } from '../../../../schema/domain/data/statistics.ts';
import type { Comparison, Verdict } from '../../../../schema/domain/diagnosis/comparison.ts';
import { type Lineup, suspectRows } from '../lineup/lineup.ts';
import { baselineSize, normOf } from '../lineup/norms.ts';
import { ODD_SHARE, UNKNOWN_SHIFT } from '../tests/scan.ts';
import { ABNORMAL, blipShare, isAbnormal, type TestResult } from '../tests/test.ts';
import { sharedWithOneGoodRun } from './shared-fault.ts';
import { isThin, type TestedRows } from './tested-rows.ts';

/** Doing the usual thing at an unusual time counts half, unless something sets the time. */
const MISTIMED_SHARE = 0.5;
/** The oddness that chance gives a row even where the good ones show none: so much, and more for each signal. */
const BY_CHANCE = { least: 0.2, perSignal: 0.005 };
/** A suspect must be this many times as odd as the oddest good row, and more the fewer those are. */
const MARGIN = { least: 1.2, overRows: 8 };
/** A suspect is cleared only if it is less than twice as odd as this share of the good rows. */
const USUAL_SHARE = 0.75;
/** A change this many spreads out is abnormal however odd some good row is. */
const UNMISTAKABLE = 100;
/** By the number of good runs, where they are too few to set a bar: the distance that is gross. */
const GROSS = [Infinity, 20, 15];
/** That holds for up to so many signals. Among more, some signal does something new by chance. */
const FEW_SIGNALS = 25;
const MOST_LOOKS = 9;
/** Two runs often differ in level by this share, for no reason that matters. */
const USUAL_SHIFT = 0.05;
/** A change that lasts less than this share of a run may be one that a good run lacks by luck. */
const LASTING = 1 / 3;
/** A run has few ways to be off for that long, so chance does it less often, and this many spreads fewer will do. */
const LASTING_EASE = 1;
/** What was picked as the most unusual looks so by chance, so its bar is this much higher. */
const SELF_CHOSEN = 1.5;

/** The verdict on each suspect, in their order. */
export function verdictsOf(rows: TestedRows): Verdict[] {
  const { lineup, input } = rows;
  const judge = isThin(rows) ? byGrossChange(rows) : byGoodRows(rows);
  return suspectRows(lineup).map((row) => {
    const bySignal = [...rows.resultsIn(row).values()];
    const results = bySignal.flat();
    if (results.length === 0) return 'inconclusive';
    const isTargetOff = results.some((one) => one.signal === input.target && isAbnormal(one));
    const verdict = isTargetOff && !isThin(rows) ? 'abnormal' : judge(bySignal);
    const isOpen = verdict === 'nothing-abnormal' && sharedWithOneGoodRun(rows, row);
    return isOpen ? 'inconclusive' : verdict;
  });
}

/** How far a row's signals lie beyond abnormal, in sum. Logarithms keep one wild signal from deciding. */
export function oddnessOf(
  { rowsAreRuns }: Lineup,
  bySignal: Iterable<readonly TestResult[]>,
): number {
  function excessOf({ distance, stretch, coverage, mistimed, scheduled }: TestResult): number {
    const lasting = Math.min(1, coverage / LASTING);
    // A stretch was marked for what fills it, and not for a blip.
    if (!rowsAreRuns) return Math.log(distance / ABNORMAL) * Math.sqrt(lasting) || 0;
    const limit = ABNORMAL - (stretch ? LASTING_EASE * lasting : 0);
    const share = (mistimed && !scheduled ? MISTIMED_SHARE : 1) * blipShare(coverage);
    return Math.log(distance / limit) * share || 0;
  }
  return [...bySignal].reduce((sum, own) => sum + Math.max(0, ...own.map(excessOf)), 0);
}

type Judge = (bySignal: readonly TestResult[][]) => Verdict;

/** Of each good row, judged as a suspect would be. Least odd first. */
export function usualOddness({ lineup, resultsIn }: TestedRows): Float64Array {
  return normOf(lineup, 'oddness', 'all signals', () =>
    Float64Array.from({ length: lineup.goodCount }, (_, row) =>
      oddnessOf(lineup, resultsIn(row).values()),
    ).sort(),
  );
}

/** The oddest of the good rows sets the bar. */
function byGoodRows(rows: TestedRows): Judge {
  const { lineup, tested, input } = rows;
  const [goodCount, usual] = [baselineSize(lineup), usualOddness(rows)];
  const oddest = usual.at(-1 - Math.floor(goodCount * ODD_SHARE)) ?? 0;
  const byChance = BY_CHANCE.least + BY_CHANCE.perSignal * tested.tests.size;
  const margin = MARGIN.least + MARGIN.overRows / goodCount;
  const bar = (byChance + margin * oddest) * (input.isSelfChosen ? SELF_CHOSEN : 1);
  // One odd good row can cast doubt on a suspect's guilt, but cannot clear it.
  const cleared = Math.min(bar / 2, Math.max(byChance, 2 * quantile(usual, USUAL_SHARE)));
  return (bySignal) => {
    // Doubt about the spread keeps a suspect from being called abnormal, and does not clear it.
    const certain = bySignal.map((own) =>
      own.map((one) => ({ ...one, distance: one.distance / one.doubt })),
    );
    const results = bySignal.flat();
    // Many signals that are each a little off can pass the bar, and leave none to name.
    const isPastBar = oddnessOf(lineup, certain) >= bar && results.some(isAbnormal);
    if (isPastBar || results.some(isUnmistakable)) return 'abnormal';
    return oddnessOf(lineup, bySignal) <= cleared ? 'nothing-abnormal' : 'inconclusive';
  };
}

function isUnmistakable({ distance, onset, mistimed, pattern }: TestResult): boolean {
  return distance >= UNMISTAKABLE && onset !== null && !mistimed && pattern.kind !== 'relation';
}

function byGrossChange(rows: TestedRows): Judge {
  return (bySignal) => {
    const results = bySignal.flat();
    if (results.some((result) => isGross(rows, result))) return 'abnormal';
    const isOpen = results.some((result) => isAbnormal(result) || isOffThroughout(rows, result));
    return isOpen ? 'inconclusive' : 'nothing-abnormal';
  };
}

/** A level that is a few percent off all along, and far beyond its wandering, may or may not be how runs differ. */
export function isOffThroughout(rows: TestedRows, result: TestResult): boolean {
  const { apparent, share, stretch, onset, pattern } = result;
  const isStanding = pattern.kind === 'level' && stretch !== null && onset === null;
  const isFar = apparent >= (GROSS[baselineSize(rows.lineup)] ?? Infinity) && share > UNKNOWN_SHIFT;
  return isThin(rows) && isStanding && isFar;
}

/** Whether a change is too large and too long to be a way in which good runs differ. */
export function isGross({ lineup, tested }: TestedRows, result: TestResult): boolean {
  const { distance, onset, share, coverage, mistimed, scheduled, pattern } = result;
  if (mistimed || pattern.kind === 'relation') return false;
  const looks = Math.min(MOST_LOOKS, Math.max(1, tested.tests.size / FEW_SIGNALS));
  // Among many signals, some step to a new level and stay there in any run.
  const usualShift = USUAL_SHIFT * (onset ? (looks - 1) / MOST_LOOKS / 2 : 1);
  const size = Math.min(distance, UNMISTAKABLE, share / usualShift || Infinity);
  const lasting = scheduled ? 1 : Math.min(1, coverage / LASTING / looks ** 0.25) ** 2;
  return size * lasting >= (GROSS[baselineSize(lineup)] ?? 0) * Math.sqrt(looks);
}

/** The verdict on the suspects together, with what it rests on. */
export function overallVerdict(
  rows: TestedRows,
  verdicts: readonly Verdict[],
  abnormalSignals: number,
): Pick<Comparison, 'verdict' | 'reason'> {
  const { lineup } = rows;
  const [{ rowsAreRuns }, goodCount] = [lineup, baselineSize(lineup)];
  const good = rowsAreRuns
    ? `the ${goodCount === 1 ? 'one good run' : counted(goodCount, 'good run')}`
    : 'the rest of the recording';
  if (goodCount === 0) {
    const missing = rowsAreRuns ? 'good run' : 'time outside the stretch';
    return { verdict: 'inconclusive', reason: `There is no ${missing} to compare with.` };
  }
  if (suspectRows(lineup).every((row) => [...rows.resultsIn(row).values()].flat().length === 0))
    return { verdict: 'inconclusive', reason: `Too few values can be compared with ${good}.` };

  const verdict =
    (['abnormal', 'inconclusive'] as const).find((one) => verdicts.includes(one)) ??
    'nothing-abnormal';
  const differs = `${whoDiffers(rows, verdicts, verdict)} from ${good}`;
  const [shared] =
    verdict === 'inconclusive'
      ? suspectRows(lineup).flatMap((row) => sharedWithOneGoodRun(rows, row) ?? [])
      : [];
  if (shared) {
    const { run } = shared;
    const reason = `${whoDiffers(rows, verdicts, verdict)} plainly in ${shared.signal} from all of ${good} but ${run}, which does the same. If ${run} was no good run either, leave it out or make it a suspect.`;
    return { verdict, reason };
  }
  const thin = rowsAreRuns
    ? 'That is too few to show how much good runs differ from each other.'
    : 'That is too short to show how much its stretches differ from each other.';
  if (verdict === 'inconclusive' && abnormalSignals === 0) {
    const how = isThin(rows)
      ? `in level, all along. ${thin}`
      : 'a little, but in no signal clearly.';
    return { verdict, reason: `${differs} ${how}` };
  }
  const where = `in ${counted(abnormalSignals, 'signal')}`;
  const they = rowsAreRuns ? 'they' : 'its other stretches';
  const reasons: Record<Verdict, string> = isThin(rows)
    ? {
        abnormal: `${differs} ${where}, and grossly so. ${thin}`,
        'nothing-abnormal': `${differs} by no more than the signals wander there.`,
        inconclusive: `${differs} ${where}, but not grossly. ${thin}`,
      }
    : {
        abnormal: `${differs} by more than ${they} differ from each other, ${where}.`,
        'nothing-abnormal': `${differs} by no more than ${they} differ from each other.`,
        inconclusive: `${differs} ${where}, but not clearly by more than ${they} differ from each other.`,
      };
  return { verdict, reason: reasons[verdict] };
}

function whoDiffers(
  { lineup }: TestedRows,
  verdicts: readonly Verdict[],
  verdict: Verdict,
): string {
  if (!lineup.rowsAreRuns) return 'The stretch differs';
  if (lineup.stored) return 'It differs';
  if (verdicts.length === 1) return 'The suspect run differs';
  const alike = verdicts.filter((one) => one === verdict).length;
  if (alike === verdicts.length) return 'The suspect runs differ';
  return `Of the ${counted(verdicts.length, 'suspect run')}, ${alike} ${alike === 1 ? 'differs' : 'differ'}`;
}
