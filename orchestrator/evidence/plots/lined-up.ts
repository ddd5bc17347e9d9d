import type { Signal } from '../../../schema/domain/data/dataset.ts';
import type { Lineup } from '../study/lineup/lineup.ts';
import { seriesInRows, trackOf } from '../study/lineup/track.ts';
import { lineUpPeriod } from '../study/period/lineup.ts';
import { lineUpRuns } from '../study/runs/lineup.ts';
import { type Scale, scalesOf, learnSpreads, windowsOf } from '../study/tests/spreads.ts';
import { inTurns, oncePerDataset, rankedSignals } from './studied.ts';

/** A run's departure is its largest that lasts about this share of it. */
const LASTING = 1 / 8;

/** How one signal lies from its usual course, in each row of the lineup. */
export interface Departing {
  signal: Signal;
  isPerRun: boolean;
  /** By row, then slot: in the signal's own unit. */
  offsets: Float64Array[];
  /** The same, in spreads of the good rows. */
  bySlot: Float64Array[];
  /** Each row's largest lasting departure, in spreads. */
  byRow: Float64Array;
  /** The least spread that its readings can show, over a whole row. */
  floor: number;
}

/** The rows as the study of runs or of a period lays them side by side, so that the pictures agree with it. */
export const linedUp = oncePerDataset(
  async (studied): Promise<{ lineup: Lineup; signals: Departing[] }> => {
    const { dataset } = studied;
    const lineup = dataset.clock.recording ? lineUpPeriod(dataset) : lineUpRuns(dataset);
    const numbers = rankedSignals(studied).filter(({ kind }) => kind !== 'categorical');
    return { lineup, signals: await inTurns(numbers, (signal) => departing(lineup, signal)) };
  },
);

function departing(lineup: Lineup, signal: Signal): Departing[] {
  const { goodCount, rowsAreRuns } = lineup;
  const { subject, rows, norm, isPerRun, floor } = trackOf(
    lineup,
    signal,
    seriesInRows(lineup, signal.name),
  );
  if (!norm.hasValues || (isPerRun && !rowsAreRuns)) return [];
  const offsets = lineup.offsetsOf(rows, subject);
  const windows = windowsOf(offsets.rows);
  const spreads = learnSpreads(offsets, windows, goodCount);
  const scales = scalesOf(offsets, windows, { spreads, floor, goodCount });
  const [finest] = scales;
  if (!finest) return [];
  const slots = finest.spreads.length;
  const lasting = scales.findLast(({ width }) => width <= slots * LASTING) ?? finest;
  return [
    {
      signal,
      isPerRun,
      offsets: offsets.rows,
      bySlot: inSpreads(finest),
      byRow: Float64Array.from(inSpreads(lasting), furthest),
      floor: floor(slots),
    },
  ];
}

function inSpreads({ means, spreads }: Scale): Float64Array[] {
  return means.map((row) => row.map((offset, at) => offset / (spreads[at] ?? NaN)));
}

/** The value furthest from zero, with its sign. NaN where there is none. */
export function furthest(values: Float64Array): number {
  return values.reduce(
    (far, value) => (Math.abs(far) >= Math.abs(value) || Number.isNaN(value) ? far : value),
    NaN,
  );
}
