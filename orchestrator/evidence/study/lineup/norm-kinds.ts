/**
 * What is expected: one `level`, a daily or weekly `cycle`, a level for each `mode` of operation, or the
 * `course` that the good runs share.
 * A `recipe` is a course that the runs are held to, where others may only be in step by chance.
 */
export const EXPECTED = ['level', 'cycle', 'mode', 'course', 'recipe'] as const;
export type Expected = (typeof EXPECTED)[number];

/** How one signal is recorded, and where it lies, in the good rows. */
export interface TrackNorm {
  hasValues: boolean;
  isFlag: boolean;
  isPerRun: boolean;
  /** How many slots usually lie between two samples. */
  stride: number;
  /** Of the typical row. */
  spacing: number;
  noise: number;
  mean: number;
  median: number;
  sd: number;
  /** The furthest that it gets from zero, and the smallest step that it takes. */
  size: number;
  step: number;
}

/** The slot at which the typical good row ends, and how fast good rows part from there on. */
export interface Parting {
  end: number;
  pace: number;
}

/** What a run is expected to do in one view. */
export interface Expectation extends Parting {
  expected: Expected;
  /** By slot. A level has one value. */
  course: Float64Array;
}

/** How far good rows lie from what is expected, in windows of one width. */
export interface Spread {
  typical: number;
  /** By window of a course: the spread where it is wider, or else 0. The last value holds from there on. */
  local: Float64Array;
}

export interface Spreads {
  /** For windows of 1, 2, 4… slots. The last holds for all wider ones. */
  byWidth: Spread[];
  /** Between the means of whole rows. */
  ofLevels: number;
}

/** What the good rows do in one view. */
export interface ViewNorm {
  spreads: Spreads;
  /** The standard deviation within the typical row. */
  movement: number;
  /** The highest and the lowest value: by slot in a recipe, and otherwise of all slots. */
  extremes: Float64Array[];
  /** Of all the values that a departure's size is weighed against. */
  mean: number;
  sd: number;
}

/** In the good runs, a signal is about `intercept + slope × partner`, with the partner `lag` slots earlier. */
export interface Relation {
  partner: string;
  lag: number;
  slope: number;
  intercept: number;
}

export interface Partners {
  /** The relations that a signal keeps most closely in the good runs, closest first. */
  relations: Relation[];
  /** Every signal that it moves with there. */
  companions: string[];
}

/** Each thing that the tests learn from the good rows. */
export interface NormKinds {
  // Of a view, which is what one test of one signal looks at.
  tracks: TrackNorm;
  expectations: Expectation;
  views: ViewNorm;
  /** By width of window: how many spreads out the good rows get. */
  peaks: Float64Array;
  /** How far they move within a few samples. */
  jumps: number;

  // Of a signal.
  partners: Partners;
  /** By how much its relations are doubted for resting on few runs. */
  fits: number;
  isMeter: boolean;
  isConstant: boolean;
  /** How many slots say where a run began. Zero where drift is not tested. */
  openings: number;
  roughness: number;
  /** How often it repeats its last value. */
  repeats: number;
  /** A log message's usual rate, and the rate that one line makes. */
  counts: { usual: number; oneLine: number };
  silences: { usualGap: number; shareSilent: number; usualRate: number };
  /** Its mean in each good run. */
  values: Float64Array;
  /** The good run that strays in its level, and which way, if just one does. */
  strays: { run: string; direction: 1 | -1 } | null;

  // Of all signals together.
  /** Of each good row, least odd first. */
  oddness: Float64Array;
}
