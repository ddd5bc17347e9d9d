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
  const { run, phases, isShort } = placing;
  const { time } = densestSignal(dataset, run);
  const [start = NaN, end = NaN] = [time[0], time.at(-1)];
  // Where only levels are expected, a run can be compared from wherever it starts.
  const layout = hasCourse(learned) ? learned.layout : { ...learned.layout, first: start || 0 };
  const rowBy = (knots: Knots | undefined): Row => ({
    run,
    leadIn: 0,
    edges: edgesUpTo(end, layout, knots),
  });
  if (layout.template) return rowBy(matchTo(layout.template, dataset, run));
  const good = [...(layout.phases?.stretches.keys() ?? [])];
  const knots = phases ? matchPhases(phases, good, [run]).knots?.get(run) : undefined;
  return phases && knots && isShort
    ? fitOpenPhase({ learned, dataset, phases, run, good }, knots, rowBy)
    : rowBy(knots);
}

/** Whether it matters at what point of a run something happens. */
export function hasCourse({ layout, norms }: Learned): boolean {
  const expectations = [...(norms.byKind.expectations?.values() ?? [])];
  return layout.areBatches || expectations.some(({ expected }) => expected !== 'level');
}

function edgesUpTo(end: number, layout: Layout, knots: Knots | undefined): Float64Array {
  const { first, spacing, perSlot } = layout;
  const last = knots ? mapped(knots.own, knots.reference)(end) : end;
  const needed = Math.max(1, Math.ceil((Math.round((last - first) / spacing) + 1) / perSlot) || 1);
  const edges = edgesOf({ ...layout, slotCount: Math.min(needed, 2 * MOST_SLOTS) });
  const from = edges[MOST_SLOTS] ?? NaN;
  const widening = Math.max(1, needed / MOST_SLOTS - 1);
  const ownTime = knots ? mapped(knots.reference, knots.own) : (time: number): number => time;
  return edges.map((edge) => ownTime(edge > from ? from + widening * (edge - from) : edge));
}
