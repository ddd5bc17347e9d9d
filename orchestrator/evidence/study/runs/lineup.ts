import { type Dataset, runsWithRole } from '../../../../schema/domain/data/dataset.ts';
import { interpolate } from '../../../../schema/domain/data/series.ts';
import { max, median, min } from '../../../../schema/domain/data/statistics.ts';
import { type Lineup, NO_SERIES, type Row } from '../lineup/lineup.ts';
import { densestSignal, spacingOf, timingSlack } from '../lineup/sampling.ts';
import { evenEdges } from '../lineup/slots.ts';
import { earlyEnd, phasesUpTo, progressOf } from '../phases/early-end.ts';
import { findPhases, phaseAt, type Phases } from '../phases/find-phases.ts';
import { offsetsFromGoodRuns } from './expected.ts';
import { samePartOfGoodRuns } from './references.ts';
import { type Knots, matchShapes, type Shapes, type Template } from './warp.ts';

/** Enough to place an onset within half a percent of a run. It keeps the work after thinning constant. */
const MAX_SLOTS = 200;
/** Very many runs or signals get coarser slots, down to this many, to keep all of them within the budget. */
const MIN_SLOTS = 40;
const SLOT_BUDGET = 500_000;
/** A slot with this share of its samples is hardly noisier than a full one. */
const NEARLY_FULL = 0.6;

/** How runs are brought into step and cut into slots. */
export interface Layout {
  areBatches: boolean;
  phases: Phases | null;
  template: Template | null;
  /** The time of the first slot's first sample. */
  first: number;
  spacing: number;
  /** How many samples a slot holds. */
  perSlot: number;
  slotCount: number;
}

/**
 * Lays the runs side by side, so that each slot holds the same part of the process in all of them.
 * The slots are cut to suit the runs in `focus`.
 */
export function lineUpRuns(
  dataset: Dataset,
  good = runsWithRole(dataset, 'baseline'),
  suspects = runsWithRole(dataset, 'suspect'),
  focus = suspects.length > 0 ? suspects : good,
): Lineup & { layout: Layout } {
  const phases = findPhases(dataset);
  const runs = [...good, ...suspects];
  const times = new Map(runs.map((run) => [run, densestSignal(dataset, run).time]));
  const timesOf = (run: string): Float64Array => times.get(run) ?? NO_SERIES.time;
  // Part of a phase is compared with that part of it, and not with the whole.
  const end = phases && earlyEnd(phases, good, focus, timingSlack(dataset));
  const {
    areBatches,
    knots,
    template = null,
  } = phases
    ? matchPhases(end ? phasesUpTo(phases, end) : phases, good, runs)
    : matchShapes(dataset, good, suspects);

  const placeOf = (run: string, end: 0 | -1): number => {
    const own = knots?.get(run);
    const time = timesOf(run).at(end) ?? NaN;
    return own ? mapped(own.own, own.reference)(time) : time;
  };
  const first = min(Float64Array.from(focus, (run) => placeOf(run, 0)));
  const last = max(Float64Array.from(focus, (run) => placeOf(run, -1)));
  const spacingIn = (names: string[]): number =>
    median(Float64Array.from(names, (run) => spacingOf(timesOf(run))));
  const spacing = max(Float64Array.of(spacingIn(runs), spacingIn(focus))) || 1;

  const samples = Math.round((last - first) / spacing) + 1 || 1;
  const affordable = SLOT_BUDGET / (runs.length * dataset.signals.length);
  const mostSlots = Math.floor(Math.min(MAX_SLOTS, Math.max(MIN_SLOTS, affordable)));
  const perSlot = Math.ceil(samples / mostSlots);
  const slotWidth = spacing * perSlot;
  // What a batch did later has nothing to be compared with. Any other run shows more of what is usual.
  const usualEnd = areBatches ? last : median(Float64Array.from(good, (run) => placeOf(run, -1)));
  const usualSlots = Math.min(mostSlots, Math.round((usualEnd - first) / slotWidth) || 0);
  const slotCount = Math.max(Math.ceil(samples / perSlot), usualSlots);
  const layout = { areBatches, phases, template, first: first || 0, spacing, perSlot, slotCount };
  const edges = edgesOf(layout);
  const rows = runs.map((run): Row => {
    const own = knots?.get(run);
    if (!own) return { run, edges, leadIn: 0 };
    const limit = end ? (own.own.at(-1) ?? NaN) + spacing / 2 : Infinity;
    const ownTime = mapped(own.reference, own.own);
    return { run, edges: edges.map((edge) => Math.min(limit, ownTime(edge))), leadIn: 0 };
  });
  return { ...lineupOf(dataset, layout, rows, good.length), layout };
}

/** On the clock of a typical good run. */
export function edgesOf({ first, spacing, perSlot, slotCount }: Layout): Float64Array {
  return evenEdges(first - spacing / 2, spacing * perSlot, slotCount);
}

export function lineupOf(dataset: Dataset, layout: Layout, rows: Row[], goodCount: number): Lineup {
  const { areBatches, phases, spacing, perSlot } = layout;
  const times = new Map(rows.map(({ run }) => [run, densestSignal(dataset, run).time]));
  const timesOf = ({ run }: Row): Float64Array => times.get(run) ?? NO_SERIES.time;
  const marked = perSlot > 1 ? rows.map((row) => withLastSlot(row, timesOf(row), spacing)) : rows;
  return {
    dataset,
    rows: marked,
    goodCount,
    rowsAreRuns: true,
    rowsAreBatches: areBatches,
    slotWidth: spacing * perSlot,
    spacing,
    seriesOf: ({ run }, signal) => dataset.series(run, signal) ?? NO_SERIES,
    offsetsOf: (slots) => offsetsFromGoodRuns(slots, goodCount, areBatches),
    recordedIn: timesOf,
    locate: ({ run }, stretch) => ({ run, ...stretch }),
    referencesFor: (row, signal, stretch) =>
      samePartOfGoodRuns(dataset, marked.slice(0, goodCount), { row, signal, stretch }),
    phaseAt: (run, time) => phaseAt(phases, run, time),
    phaseColumn: phases?.signal ?? null,
  };
}

function withLastSlot(row: Row, time: Float64Array, spacing: number): Row {
  const end = time.at(-1) ?? NaN;
  const slot = row.edges.findLastIndex((edge) => edge <= end);
  const [from = NaN, until = NaN] = [row.edges[slot], row.edges[slot + 1]];
  const filled = (end + spacing / 2 - from) / (until - from);
  return filled < NEARLY_FULL ? { ...row, lastSlot: { slot, filled } } : row;
}

/** When each phase starts in a typical good run, and then when the last one ends. */
export function usualStarts({ names, stretches }: Phases, good: readonly string[]): number[] {
  const starts = [0];
  names.forEach((_, phase) => {
    const lengths = Float64Array.from(good, (run) => {
      const own = stretches.get(run)?.[phase];
      return own ? own.until - own.from : NaN;
    });
    starts.push((starts.at(-1) ?? 0) + (median(lengths) || 0));
  });
  return starts;
}

/**
 * Stretches each phase of each run to the time that it takes in a typical good run. A phase that a
 * run never left may not be whole, and keeps its pace.
 */
export function matchPhases(phases: Phases, good: readonly string[], runs: string[]): Shapes {
  const starts = usualStarts(phases, good);
  const knotsOf = (run: string): [string, Knots][] => {
    const knots: Knots = { reference: [], own: [] };
    const reached = progressOf(phases, run);
    phases.stretches.get(run)?.forEach((stretch, phase) => {
      if (!stretch) return;
      const [start = NaN, end = NaN] = [starts[phase], starts[phase + 1]];
      const isOpen = phase === reached.phase && phase < phases.names.length - 1;
      knots.reference.push(start, isOpen ? Math.min(end, start + reached.elapsed) : end);
      knots.own.push(stretch.from, stretch.until);
    });
    return knots.own.length > 0 ? [[run, knots]] : [];
  };
  return { areBatches: true, knots: new Map(runs.flatMap(knotsOf)) };
}

/** From one clock to the other: straight between the knots, and at the same pace beyond them. */
export function mapped(from: readonly number[], to: readonly number[]): (time: number) => number {
  const line = { time: Float64Array.from(from), values: Float64Array.from(to) };
  const [start = NaN, end = NaN] = [from[0], from.at(-1)];
  return (time) => {
    const inside = Math.min(end, Math.max(start, time));
    return interpolate(line, inside) + time - inside;
  };
}
