import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import type { Row } from '../lineup/lineup.ts';
import { densestSignal } from '../lineup/sampling.ts';
import type { Phases } from '../phases/find-phases.ts';
import { edgesOf, type Layout, mapped, matchPhases } from '../runs/lineup.ts';
import { type Knots, matchTo } from '../runs/warp.ts';
import type { Learned } from './learn.ts';
import { fitOpenPhase } from './open-phase.ts';

/** Enough for a run ten times as long as the good ones. What is left of a longer one gets wider slots. */
const MOST_SLOTS = 2000;

export interface Placing {
  run: string;
  /** Of the good runs and of this one. */
  phases: Phases | null;
  /** Whether it stops before the good runs do. */
  isShort: boolean;
}

/** Cuts a run into the slots that the good runs were cut into. */
export function placeRun(learned: Learned, dataset: Dataset, placing: Placing): Row {
  const { layout } = learned;
  const { run, phases, isShort } = placing;
  const end = densestSignal(dataset, run).time.at(-1) ?? NaN;
  const rowBy = (knots: Knots | undefined): Row => ({
    run,
    edges: edgesUpTo(end, layout, knots),
    leadIn: 0,
  });
  if (layout.template) return rowBy(matchTo(layout.template, dataset, run));
  const good = [...(layout.phases?.stretches.keys() ?? [])];
  const knots = phases ? matchPhases(phases, good, [run]).knots?.get(run) : undefined;
  return phases && knots && isShort
    ? fitOpenPhase({ learned, dataset, phases, run, good }, knots, rowBy)
    : rowBy(knots);
}

function edgesUpTo(end: number, layout: Layout, knots: Knots | undefined): Float64Array {
  const { first, spacing, perSlot, slotCount } = layout;
  const last = knots ? mapped(knots.own, knots.reference)(end) : end;
  const slots = (Math.round((last - first) / spacing) + 1) / perSlot || 1;
  // Half a slot of a rising course lies below the whole of it. The good runs' last slot was as ragged.
  const needed = Math.max(1, Math.ceil(slots) === slotCount ? slotCount : Math.floor(slots));
  const edges = edgesOf({ ...layout, slotCount: Math.min(needed, 2 * MOST_SLOTS) });
  const from = edges[MOST_SLOTS] ?? NaN;
  const widening = Math.max(1, needed / MOST_SLOTS - 1);
  const ownTime = knots ? mapped(knots.reference, knots.own) : (time: number): number => time;
  return edges.map((edge) => ownTime(edge > from ? from + widening * (edge - from) : edge));
}
