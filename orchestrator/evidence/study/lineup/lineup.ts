import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import type { Dataset, Series } from '../../../../schema/domain/data/dataset.ts';
import type { Expected } from './norm-kinds.ts';
import type { WithNorms } from './norms.ts';

/** A run, or a stretch of a recording, cut into slots of time. */
export interface Row {
  run: string;
  /** The times between which its slots lie: one more than there are slots. */
  edges: Float64Array;
  /** How many slots come before the stretch that is judged. They only show how a change began. */
  leadIn: number;
  /** The slot in which it ends, if it fills little of that one. */
  lastSlot?: { slot: number; filled: number };
}

/** How far each row lies from what is expected of it. A good row is measured against the others. */
export interface Offsets {
  rows: Float64Array[];
  expected: Expected;
  /** By slot: how uncertain the expected value is, beyond what the good rows show. */
  doubt?: Float64Array;
  /** By slot: the doubt that a run brings itself, where spreads were learned without it. */
  ownDoubt?: Float64Array;
  /** By slot: how far a good row might have drifted since its end, had it lasted as long as a suspect. */
  unseenDrift?: Float64Array;
}

/** Part of one of the data set's runs, or all of it. */
export interface RunStretch extends Partial<Stretch> {
  run: string;
}

/** The stretches that a statement sets a departure against. */
export interface References {
  stretches: RunStretch[];
  /** "in 7 good runs", for as many of them as have values. */
  inWords: (count: number) => string;
}

/** What a study compares: good rows and suspect ones, and what it expects of a row. */
export interface Lineup extends WithNorms {
  dataset: Dataset;
  /** The good rows, then the suspects. Every list of rows is in this order. */
  rows: readonly Row[];
  /** Whether each row has a start of its own, as a run has and a stretch of a recording has not. */
  rowsAreRuns: boolean;
  /** Whether the runs go through one recipe, so that each ends when its work is done. */
  rowsAreBatches: boolean;
  /** The usual width of a slot, and the sampling interval that all rows can match. */
  slotWidth: number;
  spacing: number;
  /** Samples that span the row, and may reach beyond it. */
  seriesOf: (row: Row, signal: string) => Series;
  /** `subject` names the view, for a lineup with norms. */
  offsetsOf: (slots: readonly Float64Array[], subject: string) => Offsets;
  /** The times at which anything was recorded in the row. */
  recordedIn: (row: Row) => Float64Array;
  /** Where the data set keeps the samples of a stretch of a row, or most of them. */
  locate: (row: Row, stretch: Stretch | null) => RunStretch;
  referencesFor: (row: Row, signal: string, stretch: Stretch | null) => References;
  /** The part of a stretch whose figures can be set beside those of like times, where the whole has no like. */
  partToQuote?: (signal: string, stretch: Stretch | null) => Stretch | null;
  phaseAt: (run: string, time: number) => string | null;
  /** The column that the rows were aligned by, which is compared through the phases' durations. */
  phaseColumn: string | null;
}

/** With fewer good runs than this, one odd run could not be told from the rule. */
export const ENOUGH_RUNS = 3;

export const NO_SERIES: Series = { time: new Float64Array(), values: new Float64Array() };

/** The places of the suspects among the rows. */
export function suspectRows({ rows, goodCount }: Lineup): number[] {
  return [...rows.keys()].slice(goodCount);
}

export function lengthOf({ edges }: Row): number {
  return (edges.at(-1) ?? 0) - (edges[0] ?? 0);
}
