import { InputError } from '../../../../schema/domain/common/input-error.ts';
import { listed } from '../../../../schema/domain/common/wording.ts';
import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import type { Clock, Stretch } from '../../../../schema/domain/data/clock.ts';
import { max, min } from '../../../../schema/domain/data/statistics.ts';
import { distinctValues, placeOf } from '../columns.ts';
import type { Remarks } from '../placement.ts';
import { allRows } from '../rows.ts';
import { rawTimes } from '../time/raw-times.ts';
import type { RawStretch } from '../time/run-clock.ts';
import { DAY_SECONDS } from '../triage/time-axis.ts';
import type { Layout } from '../triage/triage.ts';
import { seriesAxis } from './series-axis.ts';

/** Every table of one recording, on one clock. */
export interface Recording {
  clock: Clock;
  /** From the first sample to the last. */
  whole: Stretch;
  parts: RawStretch[];
  /** A time that the user typed, on the clock. */
  timeOf: (flag: string, typed: string) => number;
}

const FILES_SHOWN = 5;
const STEPS_BETWEEN_FILES = 3;

export const isCourse = ({ kind }: Layout): boolean => kind === 'timeCourse';

function holdsSeveralRuns({ runColumn, runsAcross }: Layout): boolean {
  return runsAcross || (runColumn !== undefined && distinctValues(runColumn).size > 1);
}

/**
 * Whether the tables can only be one recording: a single series over time, the replies to queries, or
 * series of different signals over the same dates. Files with the same columns may as well be runs.
 */
export function isOneRecording(layouts: readonly Layout[]): boolean {
  const courses = layouts.filter(isCourse);
  if (courses.some(({ table }) => table.isQueried)) return true;
  if (courses.some((layout) => !layout.time || holdsSeveralRuns(layout))) return false;
  if (layouts.some(({ kind, table }) => kind === 'perRun' && table.rowCount > 1)) return false;
  if (courses.length <= 1) return courses.length === 1;
  if (new Set(courses.map(({ family }) => family)).size < courses.length) return false;
  const dates = courses.flatMap(({ time }) => time?.instants ?? []);
  return (
    dates.length === courses.length && Math.max(...dates.map(min)) < Math.min(...dates.map(max))
  );
}

/** Whether dated files with the same columns each go on where the one before ends, as a logger's daily files do. */
export function followOnEachOther(layouts: readonly Layout[]): boolean {
  const main = layouts.filter((layout) => isCourse(layout) && layout.family === 0);
  const dates = main.flatMap((layout) =>
    holdsSeveralRuns(layout) || layout.time?.elapsed ? [] : (layout.time?.instants ?? []),
  );
  if (dates.length < 2 || dates.length < main.length) return false;
  const spans = dates
    .map((own) => ({ from: min(own), until: max(own), samples: new Set(own).size }))
    .sort((a, b) => a.from - b.from);
  return spans.slice(0, -1).every(({ from, until, samples }, at) => {
    const gap = (spans[at + 1]?.from ?? NaN) - until;
    return gap >= 0 && gap <= (STEPS_BETWEEN_FILES * (until - from)) / (samples - 1);
  });
}

export function recordingOf(
  layouts: readonly Layout[],
  { after }: AnalysisSettings,
  remarks: Remarks,
): Recording {
  const main = mainSeries(layouts, after === undefined ? '--study period' : '--after');
  return onOneClock(main, layouts, after, remarks);
}

/** The tables on the clock of the main one. `after` says which of its time columns the user goes by. */
export function onOneClock(
  main: Layout,
  layouts: readonly Layout[],
  after: string | undefined,
  remarks: Remarks,
): Recording {
  const axis = seriesAxis(main, after);
  const written = layouts.flatMap((layout): RawStretch[] => {
    const rebased = axis.rebase(layout);
    if (rebased) return [{ layout, ...rawTimes(rebased, allRows(layout.table.rowCount), remarks) }];
    remarks.skipped.set(layout.table, `It is not on the time axis of ${placeOf(main.table)}.`);
    return [];
  });
  const span = spanOf(written);
  if (!span) throw new InputError(`No row of ${placeOf(main.table)} has a time.`);
  const { clock, onClock } = axis.clockFor(span);
  return {
    clock,
    whole: { from: onClock(span.from), until: onClock(span.until) },
    parts: written.map((part) => ({ ...part, time: part.time.map(onClock) })),
    timeOf(flag, typed) {
      const time = onClock(axis.parse(flag, typed));
      const isPastMidnight =
        clock.isTimeOfDay && time < span.from && time + DAY_SECONDS <= span.until;
      return isPastMidnight ? time + DAY_SECONDS : time;
    },
  };
}

/** From the first sample of any signal to the last. Events do not count. */
export function spanOf(parts: readonly RawStretch[]): Stretch | null {
  const courses = parts.filter(({ layout }) => isCourse(layout));
  const ends = Float64Array.from(
    courses.flatMap(({ time }) => [time[0] ?? NaN, time.at(-1) ?? NaN]),
  );
  return Number.isNaN(min(ends)) ? null : { from: min(ends), until: max(ends) };
}

/** Whether the table holds several runs, or is one of several whose times start alike. */
export function areSeveralRuns(main: Layout, courses: readonly Layout[]): boolean {
  const starts = courses.flatMap(({ family, time }) =>
    family !== main.family || time?.instants ? [] : (time?.elapsed?.values[0] ?? 0),
  );
  return holdsSeveralRuns(main) || new Set(starts).size < starts.length;
}

function mainSeries(layouts: readonly Layout[], flag: string): Layout {
  const courses = layouts.filter(isCourse);
  const [main] = courses;
  if (!main) throw new InputError(`${flag} needs a series over time, and no file holds one.`);
  if (!areSeveralRuns(main, courses)) return main;
  const siblings = courses.filter(({ family }) => family === main.family);
  const files = listed(
    siblings.map(({ table }) => placeOf(table)),
    FILES_SHOWN,
  );
  throw new InputError(
    `${flag} is for one recording, but there are several runs in ${files}. Name the bad one with --suspect.`,
  );
}
