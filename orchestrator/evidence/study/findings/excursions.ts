import { highest } from '../../../../schema/domain/common/lists.ts';
import { median } from '../../../../schema/domain/data/statistics.ts';
import type { Excursion } from '../../../../schema/domain/diagnosis/finding.ts';
import { signalNamed } from '../../../../schema/domain/facts/recipes/read-cells.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { meansByRun } from '../lineup/track.ts';
import type { Entry } from '../ranking/rank-row.ts';
import { isInOwnUnit } from '../ranking/weights.ts';
import { isAbnormal, type TestResult } from '../tests/test.ts';
import { accountOf, directionOf } from './account.ts';

const SIZE_DIGITS = 4;

function rounded(size: number): number | null {
  return Number.isFinite(size) ? Number(size.toPrecision(SIZE_DIGITS)) + 0 : null;
}

function hasSize({ dataset }: Lineup, { signal, pattern }: TestResult): boolean {
  return isInOwnUnit(pattern) && signalNamed(dataset, signal)?.kind === 'numeric';
}

/** Every stretch in which one suspect's signal was off, in order. Where two tests found the same, the clearer speaks. */
export function excursionsOf(lineup: Lineup, entry: Entry): Excursion[] {
  const account = accountOf(entry);
  // These can be off at other times than the account, which the other tests only see again.
  const plain = entry.results.filter(({ pattern }) =>
    ['level', 'blank', 'stuck'].includes(pattern.kind),
  );
  const found: Excursion[] = [];
  for (const result of new Set([...(account ? [account] : []), ...plain].filter(isAbnormal))) {
    const { run, pattern, episodes } = result;
    const further = episodes.filter(
      ({ from, until }) => !found.some((other) => from <= other.until && other.from <= until),
    );
    for (const { from, until, direction, offset } of further) {
      const size = hasSize(lineup, result) ? rounded(offset) : null;
      const phase = lineup.phaseAt(run, from);
      found.push({ run, from, until, direction: directionOf(pattern, direction), size, phase });
    }
  }
  return found.sort((a, b) => a.from - b.from);
}

/** Of the main excursion, or of a value that holds for the whole run: signed, in the signal's own unit. */
export function sizeOf(lineup: Lineup, result: TestResult): number | null {
  if (!hasSize(lineup, result)) return null;
  const { stretch, episodes, signal, row } = result;
  if (stretch)
    return rounded(highest(episodes, ({ from }) => Number(from === stretch.from))?.offset ?? NaN);
  const { good, suspects } = meansByRun(lineup, signal);
  return rounded((suspects[row - lineup.goodCount] ?? NaN) - median(good));
}

/** The phase in which a departure began, or whose duration it is. */
export function phaseOf({ dataset, phaseAt }: Lineup, result: TestResult): string | null {
  const { signal, run, stretch, onset, episodes } = result;
  const timed = signalNamed(dataset, signal)?.durationOf;
  if (timed) return timed.phase;
  const first = episodes.find((episode) => episode.onset === onset) ?? stretch;
  return first && phaseAt(run, first.from);
}
