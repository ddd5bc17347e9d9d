import type { Onset } from '../../../schema/domain/comparison.ts';

/**
 * How many spreads from the good runs a finding must lie to be abnormal. A run offers thousands of
 * stretches and signals to look at, so three spreads turn up by chance and five do not.
 */
export const ABNORMAL = 5;

/** A stretch of a run, from one sample to another, both included. */
export interface Stretch {
  from: number;
  until: number;
}

/** What was looked at to make a finding. */
export type Pattern =
  | { kind: 'level' }
  /** The level, measured from where the run itself began. */
  | { kind: 'drift' }
  /** A categorical signal's time in one of its values. */
  | { kind: 'state'; value: string }
  | { kind: 'noise' }
  /** The signal's distance from what a partner, `lag` earlier, predicts. */
  | { kind: 'relation'; partner: string; lag: number; inverse: boolean }
  | { kind: 'blank' }
  /** The whole run is a multiple of the good runs, as after a change of unit. */
  | { kind: 'rescaled' }
  /** A value that holds for the whole run, such as a lot, with the factors that go wherever it goes. */
  | { kind: 'factor'; value: string; tiedWith: string[] };

/** How far one run strays from the good runs in one pattern. */
export interface Departure {
  run: string;
  /** In spreads of the typical good run: what a first look sees. */
  apparent: number;
  /** `apparent`, scaled down where a good run strays unusually far too. Verdicts and ranks use this. */
  distance: number;
  direction: 1 | -1;
  /** Null for a signal that has one value a run. */
  stretch: Stretch | null;
  /** Null when there is no time to give, or the run differed from its first sample on. */
  onset: Onset | null;
  /** From 0 to 1: how nearly the departure is one clean step. */
  clarity: number;
  /** Whether good runs do the same at other times, so that only the moment is unusual. */
  mistimed: boolean;
}

/** One test of one signal, applied to every run. A good run is measured against the other good runs. */
export interface Test {
  signal: string;
  pattern: Pattern;
  departures: ReadonlyMap<string, Departure>;
  /** The good run that strays furthest. */
  echo: Departure | null;
}

/** One run's result in one test. */
export interface Finding extends Departure, Omit<Test, 'departures'> {}

export function findingsIn(tests: readonly Test[], runs: readonly string[]): Finding[] {
  return tests.flatMap(({ departures, ...test }) =>
    runs.flatMap((run) => {
      const departure = departures.get(run);
      return departure ? [{ ...test, ...departure }] : [];
    }),
  );
}

export function isAbnormal({ distance }: Pick<Departure, 'distance'>): boolean {
  return distance >= ABNORMAL;
}

/** The item that scores highest; of several, the first. */
export function highest<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  for (const item of items) if (best === undefined || score(item) > score(best)) best = item;
  return best;
}

export function strongest<T extends Departure>(departures: Iterable<T>): T | undefined {
  return highest(departures, ({ distance }) => distance);
}
