import { correlation, count, mean } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { baselineSize } from '../lineup/norms.ts';
import { type ByRun, meansByRun, type Track } from '../lineup/track.ts';
import { ABNORMAL, type Departure, type Test } from './test.ts';

/** One value a run is one look, not thousands, so 3.5 spreads are as rare there as `ABNORMAL` elsewhere. */
export const SINGLE_LOOK = ABNORMAL / 3.5;
/** Student's t at that rarity is about `1 + 3 / runs` times as wide as the normal curve. */
const SMALL_SAMPLE = 3;
/** Fewer runs than this cannot show that the target goes with anything. */
const FEWEST_FOR_TARGET = 8;
/** A suspect this far out in a signal gets the full weight of that signal's link to the target. */
const FULLY_EXPOSED = 3;

/** The target's mean in each run. */
export interface Outcomes extends ByRun {
  signal: string;
}

export function outcomesOf(lineup: Lineup, target: string | null): Outcomes | null {
  const signal = lineup.dataset.signals.find(({ name }) => name === target);
  if (!signal || !lineup.rowsAreRuns) return null;
  const none = { good: new Float64Array(), suspects: new Float64Array() };
  return {
    signal: signal.name,
    ...(signal.kind === 'categorical' ? none : meansByRun(lineup, signal.name)),
  };
}

/**
 * Whether more of `exposure`, by good run, makes the target worse among those too, in spreads. The
 * suspects were picked for their outcome, so only the other runs are fresh evidence.
 */
export function linkToTarget(
  signal: string,
  exposure: Float64Array,
  outcomes: Outcomes | null,
): number {
  if (!outcomes || outcomes.signal === signal) return 0;
  const { good, suspects } = outcomes;
  const pairs = count(good.map((outcome, run) => outcome + (exposure[run] ?? NaN)));
  const wrongWay = Math.sign(mean(suspects) - mean(good));
  if (pairs < FEWEST_FOR_TARGET) return 0;
  const link = wrongWay * correlation(exposure, good);
  if (!(link > 0)) return 0;
  return spreadsOf(((pairs - 2) / 2) * Math.log(Math.max(1 - link ** 2, Number.EPSILON)));
}

/** The distance at which a normal curve has fallen to this chance. Independent ones add as squares. */
export function spreadsOf(logChance: number): number {
  return Math.sqrt(Math.max(0, -2 * logChance));
}

/** A number that holds for a whole run gains from suspects that lean the same way, and from its link to the target. */
export function pooledOverRuns(
  lineup: Lineup,
  track: Track,
  test: Test,
  outcomes: Outcomes | null,
): Test {
  const isSuspect = ({ row }: Departure): boolean => row >= lineup.goodCount;
  const leanings = [...test.departures.values()].filter(isSuspect);
  const together = leanings.reduce((sum, { distance, direction }) => sum + distance * direction, 0);
  const exposure = meansByRun(lineup, track.signal.name).good.map(
    (own) => Math.sign(together) * own,
  );
  const link = linkToTarget(test.signal, exposure, outcomes);
  const scale = SINGLE_LOOK / (1 + SMALL_SAMPLE / baselineSize(lineup));

  const pooled = (departure: Departure): number => {
    if (!isSuspect(departure) || departure.direction !== Math.sign(together))
      return departure.distance;
    // One far suspect lends the others no more than if they all lay where each of them does.
    const shared = Math.min(Math.abs(together) / leanings.length, departure.distance);
    const distance = Math.max(departure.distance, shared * Math.sqrt(leanings.length));
    const exposed = Math.min(1, distance / FULLY_EXPOSED);
    return Math.hypot(distance, exposed * Math.min(link, FULLY_EXPOSED));
  };
  const departures = [...test.departures].map(([row, departure]): [number, Departure] => [
    row,
    { ...departure, apparent: scale * departure.apparent, distance: scale * pooled(departure) },
  ]);
  return { ...test, departures: new Map(departures) };
}
