import type { Signal } from '../../../../schema/domain/data/dataset.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { seriesInRows, type Track, trackOf } from '../lineup/track.ts';
import { blankTests, rescalingTests } from './consistency.ts';
import { factorTests, isFactor } from './factors.ts';
import { isMeter, levelTests, stateTests, withoutPlainDrift } from './level.ts';
import { messageTests } from './log-messages.ts';
import { learnPartners } from './partners.ts';
import { outcomesOf, pooledOverRuns } from './per-run.ts';
import { ownBreak, relationTests } from './relations.ts';
import type { Focus } from './scan.ts';
import { furthest, isAbnormal, resultsIn, type Test, type TestResult } from './test.ts';
import { variabilityTests } from './variability.ts';

/** Every test of every signal, in every row. */
export interface Tested {
  /** By signal. */
  tests: ReadonlyMap<string, Test[]>;
  /** By signal, all those that it moves with in the good rows. */
  companions: ReadonlyMap<string, readonly string[]>;
  /** The signals that are only on or off. */
  flags: ReadonlySet<string>;
  /** The signals that are zero, or off, throughout the good rows. */
  dormant: ReadonlySet<string>;
}

/** With a focus, the suspects are searched only where and how it says. */
export function testSignals(
  lineup: Lineup,
  signals: readonly Signal[],
  target: string | null,
  focus?: Focus,
): Tested {
  const factors = new Set(signals.filter((signal) => isFactor(lineup, signal)));
  const others = signals.filter((signal) => !factors.has(signal));
  const isCategorical = ({ kind }: Signal): boolean => kind === 'categorical';
  const tracks = others
    .filter((signal) => !isCategorical(signal))
    .map((signal) => trackOf(lineup, signal, seriesInRows(lineup, signal.name)))
    // A message that no good log has was written there at a rate of zero.
    .filter(({ norm, signal }) => norm.hasValues || (lineup.stored && signal.fromLog === 'rate'));
  const byName = new Map(tracks.map((track) => [track.signal.name, track]));

  const outcomes = outcomesOf(lineup, target);
  const partners = learnPartners(
    lineup,
    tracks.filter((track) => !isMeter(lineup, track)),
  );
  function testsOf(track: Track): Test[] {
    const levels = levelTests(lineup, track, focus).map((test) =>
      track.isPerRun ? pooledOverRuns(lineup, track, test, outcomes) : test,
    );
    // A log is as ragged as its traffic, and says nothing when it has nothing to say.
    if (track.signal.fromLog) return [...levels.slice(0, 1), ...messageTests(lineup, track, focus)];
    return [
      ...levels,
      ...levels.slice(0, 1).flatMap((level) => rescalingTests(lineup, track, level)),
      ...variabilityTests(lineup, track, focus),
      ...blankTests(lineup, track, focus),
      ...relationTests(lineup, track, partners.get(track.signal.name)?.relations ?? [], byName),
    ];
  }
  const tests = [
    ...tracks.flatMap(testsOf),
    ...others.filter(isCategorical).flatMap((signal) => stateTests(lineup, signal, focus)),
    ...factorTests(lineup, [...factors], outcomes),
  ];
  const isDormant = ({ norm }: Track): boolean => !(norm.size > 0);
  return {
    tests: Map.groupBy(tests, ({ signal }) => signal),
    companions: new Map([...partners].map(([signal, { companions }]) => [signal, companions])),
    flags: new Set(tracks.filter(({ isFlag }) => isFlag).map(({ signal }) => signal.name)),
    dormant: new Set(tracks.filter(isDormant).map(({ signal }) => signal.name)),
  };
}

/** What the tests say of one signal in one row, which may be a good one. */
export function resultsOf(tested: Tested, signal: string, row: number): TestResult[] {
  const own = withoutPlainDrift(ownResults(tested, signal, row));
  // Every other test of a signal in the wrong unit only finds the unit again.
  // So too, the rate of a message that is new or gone only says less about it.
  const whole = own.filter(
    (one) => ['rescaled', 'new', 'gone'].includes(one.pattern.kind) && isAbnormal(one),
  );
  if (whole.length > 0) return whole;
  const ownDistance = (name: string): number =>
    furthest(ownResults(tested, name, row))?.distance ?? 0;
  const relations = (tested.tests.get(signal) ?? []).filter(
    ({ pattern }) => pattern.kind === 'relation',
  );
  const broken = ownBreak(relations, row, ownDistance);
  return broken ? [...own, broken] : own;
}

/** The signals that this one follows in the good rows, closest first, each with its delay. */
export function partnersOf({ tests }: Tested, signal: string): { partner: string; lag: number }[] {
  return (tests.get(signal) ?? []).flatMap(({ pattern }) =>
    pattern.kind === 'relation' ? pattern : [],
  );
}

function ownResults({ tests }: Tested, signal: string, row: number): TestResult[] {
  return resultsIn(
    (tests.get(signal) ?? []).filter(({ pattern }) => pattern.kind !== 'relation'),
    row,
  );
}
