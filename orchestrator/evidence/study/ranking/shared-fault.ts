import type { NormKinds } from '../lineup/norm-kinds.ts';
import { baselineSize, normOf } from '../lineup/norms.ts';
import { ABNORMAL, isAbnormal } from '../tests/test.ts';
import type { TestedRows } from './tested-rows.ts';

/** With fewer good runs, the rest are too few to show that one of them is the odd one. */
const FEWEST_GOOD = 5;
/** In spreads, and as a share of the run: too far and too long for a blip that runs have now and then. */
const PLAIN = { distance: 2 * ABNORMAL, coverage: 1 / 3 };

/**
 * A plain departure of a suspect that was discounted because a single good run has it too. That run
 * may be a bad one that nobody noticed, so it cannot clear the suspect.
 */
export function sharedWithOneGoodRun(
  rows: TestedRows,
  row: number,
): { signal: string; run: string } | undefined {
  if (!rows.lineup.rowsAreRuns || baselineSize(rows.lineup) < FEWEST_GOOD) return undefined;
  const discounted = [...rows.resultsIn(row).values()]
    .flat()
    .filter(
      (one) =>
        one.pattern.kind === 'level' &&
        !isAbnormal(one) &&
        one.onset !== null &&
        one.apparent >= PLAIN.distance &&
        one.coverage >= PLAIN.coverage,
    );
  return discounted.flatMap(({ signal, direction }) => {
    const stray = loneStray(rows, signal);
    return stray?.direction === direction ? { signal, run: stray.run } : [];
  })[0];
}

export function loneStray({ lineup, tested }: TestedRows, signal: string): NormKinds['strays'] {
  return normOf(lineup, 'strays', signal, () => {
    const level = tested.tests.get(signal)?.find(({ pattern }) => pattern.kind === 'level');
    const straying = [...(level?.departures.values() ?? [])].filter(
      ({ row, apparent }) => row < lineup.goodCount && apparent >= ABNORMAL,
    );
    const echo = straying.length === 1 && level?.echo;
    return echo ? { run: echo.run, direction: echo.direction } : null;
  });
}
