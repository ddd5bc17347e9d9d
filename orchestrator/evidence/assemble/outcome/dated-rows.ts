import { median, steps } from '../../../../schema/domain/data/statistics.ts';
import type { Column, NumericColumn } from '../../../../schema/domain/data/table.ts';
import type { AssemblyInput } from '../assembly.ts';
import { asksAboutSomeTime, asksWhatDrives, asksWho } from '../question-words.ts';
import { measuresOf, numberColumns, ROWS } from '../segment/measures.ts';
import { type Answerable, asksForSlices, slicedSubject, subjectOf } from '../segment/subject.ts';
import { unmarkedChange } from '../segment/unmarked-change.ts';

/** Rows that are a shift or more apart were written by people, and by no logger. */
const SHIFT_MS = 8 * 3_600_000;
/** A table of slices often has one such column, as a latency beside its counts. */
const CONDITIONS_OF_A_REPORT = 2;

export function isByHand(instants: Float64Array): boolean {
  return Math.abs(median(steps(instants))) >= SHIFT_MS;
}

/**
 * A shift report has a row for each day and line, as a table of slices has. Its rows are runs where
 * they also record conditions, and neither the question nor the target's course points to a change.
 */
export function areDatedRowsRuns(input: AssemblyInput, result: Column): boolean {
  const { settings, layouts } = input;
  const isForced = settings.study === 'outcome';
  if (!isForced && (asksAboutSomeTime(settings) || asksWho(settings))) return false;
  const isAsked = isForced || asksWhatDrives(settings);
  const named = { ...input, settings: { ...settings, target: settings.target ?? result.header } };
  const found = asksForSlices(input) ? subjectOf(input) : isAsked && slicedSubject(named);
  if (!found || !found.measures || !found.isNamed) return false;
  const subject = { ...found, measures: found.measures };
  const { main, measures } = subject;
  const { amount, base, isMean } = measures;
  const isCountOfRows = amount === ROWS || (base === ROWS && !isMean);
  if (main !== layouts[0] || !main.time?.instants || main.series?.name || isCountOfRows)
    return false;
  if (isForced) return true;

  const conditions = numberColumns(main).filter(
    (column) => column !== amount && column !== base && isCondition(column),
  );
  const hasSeveral = conditions.length >= CONDITIONS_OF_A_REPORT;
  // A total mostly follows the other amounts of its row, which would pass for its drivers.
  if (!isAsked) return hasSeveral && base !== null && !changesClearly(subject);
  // A monitor's metrics have latencies and loads too, and "What explains the errors?" is about their rise.
  if (hasSeveral && isByHand(Float64Array.from(new Set(main.time.instants)).sort())) return true;
  return conditions.length > 0 && !changesClearly(subject);
}

/** What is measured or set, in contrast to what is counted. */
function isCondition(column: NumericColumn): boolean {
  const isLevel = measuresOf(column).isMean ?? false;
  return isLevel || column.unit !== null || column.values.some((value) => value % 1);
}

function changesClearly(subject: Answerable): boolean {
  return unmarkedChange(subject)?.isClear ?? false;
}
