import type { Onset } from './comparison.ts';
import type { RunEvent, RunRole } from './dataset.ts';

interface ChartHeading {
  signal: string;
  unit: string | null;
  /** Names for the values 0, 1, 2… of a boolean or categorical signal. */
  levels: readonly string[];
}

/** The suspect runs over the band that the baseline runs span. */
export interface TimeCourseChart extends ChartHeading {
  kind: 'timeCourse';
  timeUnit: string;
  /** A null value is a gap in the line. */
  suspects: { run: string; points: { time: number; value: number | null }[] }[];
  band: { time: number; low: number; median: number; high: number }[];
  baselineRuns: number;
  events: RunEvent[];
  divergence: Onset | null;
}

/** A signal with one value a run. */
export interface PerRunChart extends ChartHeading {
  kind: 'perRun';
  points: { run: string; role: RunRole; value: number }[];
}

export type Chart = TimeCourseChart | PerRunChart;
