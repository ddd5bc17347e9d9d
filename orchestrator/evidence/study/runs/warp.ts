import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import { count, correlation, mean, median, sd } from '../../../../schema/domain/data/statistics.ts';
import { NO_SERIES } from '../lineup/lineup.ts';
import { densestSignal, spacingOf } from '../lineup/sampling.ts';
import { bridge, evenEdges, hasShape, slotMeans, smoothed } from '../lineup/slots.ts';

/** How many slots of the reference run are matched. */
const SKETCH_SLOTS = 100;
const FEWEST_SLOTS = 24;
/** One signal can always be bent to fit, and its fault with it. */
const FEWEST_SIGNALS = 2;
const MOST_SIGNALS = 16;
/** A run may take up to this many times as long as the reference, over any part of it. */
const STEEPEST = 3;
/** A signal's squared distance counts up to this, so that the one at fault cannot steer the match. */
const WORST_MISFIT = 0.25;
/** What it costs to leave the clock's pace for a slot, which keeps noise from bending the match. */
const BEND = 0.002;
/** Runs are aligned by shape only if that leaves less than this share of the misfit by the clock… */
const WARP_GAIN = 0.5;
/** …and less than this, in variances of a signal: runs that wander at random have no shape to match. */
const CLOSE_FIT = 0.05;
/** How many good runs the decision is made on. */
const TRIED_RUNS = 8;
/** Runs share a signal's shape when, out of step as they may be, they correlate this closely. */
const ALIKE = 0.6;
/** They are batches of one recipe when they share the shape of this much of the signals that vary. */
const BATCH_SHARE = 1 / 3;
/** Two runs that drift at random share a few shapes by chance, so they must share this many. */
const FEWEST_OF_A_PAIR = 4;

/** Moments that correspond: the reference run's, and each run's own. Both ascend. */
export interface Knots {
  reference: number[];
  own: number[];
}

interface Sketch {
  start: number;
  /** By signal, then slot, in standard deviations of the reference run. */
  signals: Float64Array[];
}

/** The good run that the others are matched to, in the signals whose shape they share. */
export interface Template extends Sketch {
  spacing: number;
  /** Of a slot. */
  width: number;
  used: { name: string; centre: number; spread: number }[];
}

export interface Shapes {
  /** Whether the runs go through one course, as batches do. */
  areBatches: boolean;
  /** Null where the clock aligns the runs as well as their shapes do. */
  knots: Map<string, Knots> | null;
  /** Present where the knots were found by shape. */
  template?: Template;
}

/** Matches every run to a good one of middling length, by dynamic time warping. */
export function matchShapes(dataset: Dataset, good: string[], suspects: string[]): Shapes {
  const lengthIn = (run: string): number => spanOf(dataset, run).length;
  const middling = median(Float64Array.from(good, lengthIn));
  const reference = highest(good, (run) => -Math.abs(lengthIn(run) - middling)) ?? '';
  const spacing = spacingOf(densestSignal(dataset, reference).time);
  const width = Math.max(lengthIn(reference) / SKETCH_SLOTS, spacing);
  if (!(lengthIn(reference) / width >= FEWEST_SLOTS)) return { areBatches: false, knots: null };

  const others = good.filter((run) => run !== reference);
  const witnesses = (others.length > 0 ? others : suspects).slice(0, TRIED_RUNS);
  const inReference = slotted(dataset, reference, { spacing, width });
  const inWitnesses = witnesses.map((run) => slotted(dataset, run, { spacing, width }));
  const varying = dataset.signals
    .filter(({ scope }) => scope === 'timeCourse')
    .map(({ name, kind }) => ({ name, kind, slots: inReference.slotsOf(name) }))
    .filter(({ slots }) => count(slots) > slots.length / 2 && sd(slots) > 0);
  const shaped = varying
    .filter(({ kind, slots }) => kind === 'numeric' && hasShape(slots, smoothed(slots, 2)))
    .filter(({ name, slots }) =>
      isShared(
        slots,
        inWitnesses.map(({ slotsOf }) => slotsOf(name)),
      ),
    );
  const used = shaped
    .filter((_, index) => index % Math.ceil(shaped.length / MOST_SIGNALS) === 0)
    .map(({ name, slots }) => ({ name, centre: mean(slots), spread: sd(slots) }));
  if (used.length < FEWEST_SIGNALS) return { areBatches: false, knots: null };

  const sketching = { spacing, width, used };
  const template = { ...sketching, ...sketchOf(dataset, reference, sketching) };
  const trials = witnesses.map((run) => bestMatch(template, sketchOf(dataset, run, sketching)));
  const [byShape, byClock] = [
    mean(Float64Array.from(trials, ({ misfit }) => misfit)),
    mean(Float64Array.from(trials, ({ clockMisfit }) => clockMisfit)),
  ];
  if (!(byShape < Math.min(CLOSE_FIT, WARP_GAIN * byClock))) {
    const beyondChance = witnesses.length > 1 ? 0 : Math.min(FEWEST_OF_A_PAIR, varying.length);
    const areBatches = shaped.length >= Math.max(beyondChance, varying.length * BATCH_SHARE);
    return { areBatches, knots: null };
  }
  const knots = [...good, ...suspects].map((run): [string, Knots] => [
    run,
    matchTo(template, dataset, run),
  ]);
  return { areBatches: true, knots: new Map(knots), template };
}

export function matchTo(template: Template, dataset: Dataset, run: string): Knots {
  const sketch = sketchOf(dataset, run, template);
  const { path } = bestMatch(template, sketch);
  return {
    reference: path.map(([slot]) => template.start + (slot + 0.5) * template.width),
    own: path.map(([, slot]) => sketch.start + (slot + 0.5) * template.width),
  };
}

function spanOf(dataset: Dataset, run: string): { from: number; length: number } {
  const { time } = densestSignal(dataset, run);
  const from = time[0] ?? 0;
  return { from, length: (time.at(-1) ?? 0) - from };
}

function slotted(
  dataset: Dataset,
  run: string,
  { spacing, width }: Pick<Template, 'spacing' | 'width'>,
): { start: number; slotsOf: (signal: string) => Float64Array } {
  const { from, length } = spanOf(dataset, run);
  const start = from - spacing / 2;
  const slots = Math.min(Math.floor(length / width) + 1, STEEPEST * SKETCH_SLOTS);
  const edges = evenEdges(start, width, slots);
  return {
    start,
    slotsOf: (signal) =>
      bridge(slotMeans(edges, dataset.series(run, signal) ?? NO_SERIES), 1, 'line'),
  };
}

function sketchOf(dataset: Dataset, run: string, sketching: Omit<Template, keyof Sketch>): Sketch {
  const { start, slotsOf } = slotted(dataset, run, sketching);
  const signals = sketching.used.map(({ name, centre, spread }) =>
    slotsOf(name).map((value) => (value - centre) / spread),
  );
  return { start, signals };
}

/** Whether other runs take the same course, by the clock or by the share of the run that has passed. */
function isShared(slots: Float64Array, others: readonly Float64Array[]): boolean {
  const closeness = others.map((other) => {
    const at = (pace: number): number =>
      correlation(
        slots,
        slots.map((_, slot) => other[Math.floor(slot * pace)] ?? NaN),
      );
    return Math.max(at(1), at(other.length / slots.length));
  });
  return median(Float64Array.from(closeness)) >= ALIKE;
}

/** The moves of a match, in slots of the reference and of the run. */
const MOVES = [
  [1, 1],
  [1, 2],
  [2, 1],
  [1, 3],
  [3, 1],
] as const;

interface Match {
  path: [reference: number, own: number][];
  misfit: number;
  clockMisfit: number;
}

/** The match begins with both runs and ends with either, since a run may be cut short or go on. */
function bestMatch(model: Sketch, sketch: Sketch): Match {
  const [rows, columns] = [model.signals[0]?.length ?? 0, sketch.signals[0]?.length ?? 0];
  const misfits = misfitsOf(model, sketch, rows, columns);
  const totals = new Float64Array(rows * columns).fill(Infinity);
  const moves = new Uint8Array(rows * columns);
  totals[0] = 0;
  for (let row = 1; row < rows; row++) {
    for (let column = 1; column < columns; column++) {
      const cell = row * columns + column;
      MOVES.forEach(([down, across], move) => {
        if (down > row || across > column) return;
        const passed =
          (misfits[cell] ?? 0) + (misfits[cell - (down - 1) * columns - (across - 1)] ?? 0);
        const cost = ((down + across) * passed) / 2 + BEND * (down + across - 2);
        const total = (totals[cell - down * columns - across] ?? Infinity) + cost;
        if (total >= (totals[cell] ?? Infinity)) return;
        totals[cell] = total;
        moves[cell] = move;
      });
    }
  }
  const misfitAt = ([row, column]: [number, number]): number =>
    (totals[row * columns + column] ?? Infinity) / Math.max(1, row + column);
  const ends = [
    ...Array.from({ length: rows }, (_, row): [number, number] => [row, columns - 1]),
    ...Array.from({ length: columns }, (_, column): [number, number] => [rows - 1, column]),
  ];
  const end = highest(ends, (cell) => -misfitAt(cell)) ?? [0, 0];
  const path = [end];
  for (let [row, column] = end; row > 0 && column > 0; path.unshift([row, column])) {
    const [down, across] = MOVES[moves[row * columns + column] ?? 0] ?? MOVES[0];
    [row, column] = [row - down, column - across];
  }
  const diagonal = Float64Array.from(
    { length: Math.min(rows, columns) },
    (_, slot) => misfits[slot * (columns + 1)] ?? NaN,
  );
  return { path, misfit: misfitAt(end), clockMisfit: mean(diagonal) };
}

function misfitsOf(model: Sketch, sketch: Sketch, rows: number, columns: number): Float64Array {
  const misfits = new Float64Array(rows * columns);
  model.signals.forEach((reference, signal) => {
    const own = sketch.signals[signal] ?? reference;
    for (let cell = 0; cell < misfits.length; cell++) {
      const gap = (reference[Math.floor(cell / columns)] ?? NaN) - (own[cell % columns] ?? NaN);
      misfits[cell] =
        (misfits[cell] ?? 0) + (Math.min(gap * gap, WORST_MISFIT) || 0) / model.signals.length;
    }
  });
  return misfits;
}
