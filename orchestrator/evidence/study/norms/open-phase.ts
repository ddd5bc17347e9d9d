import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import { joined } from '../../../../schema/domain/data/series.ts';
import { max, mean, min } from '../../../../schema/domain/data/statistics.ts';
import type { Row } from '../lineup/lineup.ts';
import { subjectOf } from '../lineup/norms.ts';
import { evenEdges, slotMeans } from '../lineup/slots.ts';
import { progressOf } from '../phases/early-end.ts';
import type { Phases } from '../phases/find-phases.ts';
import { usualStarts } from '../runs/lineup.ts';
import type { Knots } from '../runs/warp.ts';
import type { Learned } from './learn.ts';

/** Each round tries so many steps across the range that the last one left. */
const SEARCH = { rounds: 3, steps: 8 };
/** A few good runs do not show the whole range of a phase's length, which reaches this share of theirs further. */
const UNSEEN = 0.5;
/** However closely good runs keep a course, this share of its movement is no misfit. */
const CLOSEST = 0.01;

interface OpenRun {
  learned: Learned;
  dataset: Dataset;
  phases: Phases;
  run: string;
  good: readonly string[];
}

/**
 * The good runs' phases were stretched to one length, but nobody knows how long a run's current phase
 * will last. Of the lengths that good runs take, it is given the one that fits their course best.
 */
export function fitOpenPhase(open: OpenRun, knots: Knots, rowBy: (knots: Knots) => Row): Row {
  const { phases, run, good } = open;
  const { phase, elapsed } = progressOf(phases, run);
  const [start = NaN, end = NaN] = usualStarts(phases, good).slice(phase);
  const began = knots.own.at(-2) ?? NaN;
  const lasting = (length: number): Row =>
    rowBy({
      own: knots.own,
      reference: knots.reference.with(-1, start + ((end - start) * elapsed) / length || start),
    });

  const lengths = Float64Array.from(good, (name) => {
    const own = phases.stretches.get(name)?.[phase];
    return own ? own.until - own.from : NaN;
  });
  const margin = UNSEEN * (max(lengths) - min(lengths));
  const shortest = Math.max(elapsed, min(lengths) - margin || 0);
  const longest = Math.max(elapsed, max(lengths) + margin || 0);
  let best = Math.max(elapsed, end - start);
  for (let round = 0, [from, until] = [shortest, longest]; round < SEARCH.rounds; round++) {
    const step = (until - from) / SEARCH.steps;
    const tried = new Set([best, ...evenEdges(from, step, SEARCH.steps)]);
    best = highest(tried, (length) => -misfitOf(open, lasting(length), began)) ?? best;
    [from, until] = [Math.max(shortest, best - step), Math.min(longest, best + step)];
  }
  return lasting(best);
}

/** Logarithms keep the one signal at fault from steering the fit. */
function misfitOf({ learned, dataset, run }: OpenRun, { edges }: Row, began: number): number {
  const { expectations, views } = learned.norms.byKind;
  const first = edges.findIndex((edge) => edge >= began);
  if (first < 0) return Infinity;
  const misfits = dataset.signals.flatMap(({ name }) => {
    const [usual, view] = [expectations?.get(subjectOf(name)), views?.get(subjectOf(name))];
    const series = dataset.series(run, name);
    if (!series || !view || usual?.expected !== 'recipe') return [];
    const spread = Math.max(view.spreads.byWidth[0]?.typical ?? 0, CLOSEST * view.movement);
    return slotMeans(edges.subarray(first), series).map((value, slot) =>
      Math.log1p(((value - (usual.course[first + slot] ?? NaN)) / spread) ** 2),
    );
  });
  const misfit = mean(joined(misfits));
  return Number.isNaN(misfit) ? Infinity : misfit;
}
