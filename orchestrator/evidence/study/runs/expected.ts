import { joined } from '../../../../schema/domain/data/series.ts';
import {
  correlation,
  last,
  max,
  mean,
  median,
  min,
  present,
  sd,
  slope,
  steps,
} from '../../../../schema/domain/data/statistics.ts';
import { ENOUGH_RUNS, type Offsets } from '../lineup/lineup.ts';
import type { Expectation } from '../lineup/norm-kinds.ts';
import { mediansOf } from '../lineup/others-median.ts';
import { driftOver, driftPastEnd } from '../lineup/outlasting.ts';
import { hasShape, meanSize, minus, smoothed, typical } from '../lineup/slots.ts';

/** The runs are taken to share a course when it leaves less than this share of what one level leaves. */
const COURSE_GAIN = 0.9;
/** A lone good run shows a course when the suspects retrace it this closely. */
const RETRACED = 0.8;
/** With one good run, a second is taken to stray by this share of the course's movement… */
const UNKNOWN_SPREAD = 0.15;
/** …or at the least by this share… */
const LEAST_SPREAD = 0.01;
/** …and to run early or late by this share of its length. */
const UNKNOWN_DELAY = 0.02;
/** Good runs that are out of step are so by up to this share of their length. */
const LONGEST_DELAY = 0.08;
/** The share of a course that says where it was heading when it ended. */
const ENDING = 0.1;
/** A course that crosses its middle so often goes round and round. */
const CYCLE_CROSSINGS = 5;

/** With what was taken from the suspects. */
export type RunOffsets = Offsets & Pick<Expectation, 'course'>;

/**
 * Each run less what the (other) good runs did at the same place. Where they share no course, as a
 * service's runs do not, it is less their level, which also holds past their end.
 */
export function offsetsFromGoodRuns(
  slots: readonly Float64Array[],
  goodCount: number,
  areBatches: boolean,
): RunOffsets {
  const offsets = lessExpected(slots, goodCount, areBatches);
  const [good, strays] = [slots.slice(0, goodCount), offsets.rows.slice(0, goodCount)];
  return { ...offsets, unseenDrift: driftPastEnd(good, strays, slots[0]?.length ?? 0) };
}

/** The same for runs that took no part in what is expected. */
export function offsetsFrom(
  expectation: Expectation,
  slots: readonly Float64Array[],
  goodCount: number,
): Offsets {
  const { expected, course } = expectation;
  const rows = slots.map((own) => {
    if (expected === 'level') return own.map((value) => value - (course[0] ?? NaN));
    const offsets = minus(own, course);
    continuePast(course, own, offsets);
    return offsets;
  });
  return {
    rows,
    expected,
    unseenDrift: driftOver(slots[0]?.length ?? 0, expectation),
    ...(goodCount === 1 && expected !== 'level' && { ownDoubt: doubtOfOneRun(course, rows) }),
  };
}

function lessExpected(
  slots: readonly Float64Array[],
  goodCount: number,
  areBatches: boolean,
): RunOffsets {
  const good = slots.slice(0, goodCount).filter((row) => row.some(Number.isFinite));
  const [only] = good;
  if (only && good.length === 1) return fromOneRun(slots, only, areBatches);

  const fromLevel = lessLevel(slots, goodCount);
  if (only?.length === 1) return fromLevel;
  const { rows, course } = lessCourse(slots, goodCount, Math.min(ENOUGH_RUNS, good.length));
  const left = (offsets: Float64Array[]): number => meanSize(joined(offsets.slice(0, goodCount)));
  if (!(left(rows) < COURSE_GAIN * left(fromLevel.rows))) return fromLevel;
  // The median of runs that differ in level steps wherever one of them ends, which is no course of theirs.
  const within = (offsets: Float64Array[]): number => typical(offsets.slice(0, goodCount), sd);
  if (within(rows) > within(fromLevel.rows)) return fromLevel;
  slots.forEach((own, row) => row >= goodCount && continuePast(course, own, rows[row]));
  return {
    rows,
    course,
    expected: areBatches ? 'recipe' : 'course',
    doubt: timingDoubt(course, rows.slice(0, goodCount)),
  };
}

function lessLevel(slots: readonly Float64Array[], goodCount: number): RunOffsets {
  const means = slots.map((row) => Float64Array.of(mean(row)));
  const { rows: apart, course } = lessCourse(means, goodCount, 1);
  const rows = slots.map((row, run) => {
    const level = (means[run]?.[0] ?? NaN) - (apart[run]?.[0] ?? NaN);
    return row.map((value) => value - level);
  });
  return { rows, course, expected: 'level' };
}

function lessCourse(
  slots: readonly Float64Array[],
  goodCount: number,
  needed: number,
): { rows: Float64Array[]; course: Float64Array } {
  const rows = slots.map((row) => row.slice());
  const column = new Float64Array(goodCount);
  const course = new Float64Array(slots[0]?.length ?? 0);
  for (let slot = 0; slot < course.length; slot++) {
    for (let run = 0; run < goodCount; run++) column[run] = slots[run]?.[slot] ?? NaN;
    const { filled, ofAll, without } = mediansOf(column);
    const centre = filled < needed ? NaN : ofAll;
    course[slot] = centre;
    for (let run = 0; run < rows.length; run++) {
      const row = rows[run] ?? column;
      const value = row[slot] ?? NaN;
      row[slot] = value - (run < goodCount && filled >= needed ? without(value) : centre);
    }
  }
  return { rows, course };
}

/** The good run's offsets are from its own level or course, and so show how much it wanders. */
function fromOneRun(
  slots: readonly Float64Array[],
  good: Float64Array,
  isBatch: boolean,
): RunOffsets {
  const course = smoothed(good, Math.ceil(good.length * UNKNOWN_DELAY));
  const isRetraced = slots.some((row) => row !== good && correlation(row, good) >= RETRACED);
  if (!hasShape(good, course) || !(isBatch || isRetraced)) {
    const level = mean(good);
    const rows = slots.map((row) => row.map((value) => value - level));
    return { rows, course: Float64Array.of(level), expected: 'level' };
  }
  const rows = slots.map((row) => minus(row, course));
  slots.forEach((own, row) => continuePast(course, own, rows[row]));
  const suspects = rows.filter((_, row) => slots[row] !== good);
  return {
    rows,
    course,
    expected: isBatch ? 'recipe' : 'course',
    doubt: doubtOfOneRun(course, suspects),
  };
}

function doubtOfOneRun(course: Float64Array, suspects: readonly Float64Array[]): Float64Array {
  // Most of a suspect is not at fault, so where it keeps closer than that, runs do.
  const kept = typical(suspects, (offsets) => median(offsets.map(Math.abs)));
  const spread = Math.min(
    UNKNOWN_SPREAD * sd(course),
    Math.max(2 * kept || Infinity, LEAST_SPREAD * sd(course)),
  );
  return movementWithin(course, UNKNOWN_DELAY).map((own) => own + spread);
}

/**
 * Where a course moves fast, a run that is a little early or late lies far from it. That is allowed
 * for as far as the good runs' own offsets go with such movement.
 */
function timingDoubt(course: Float64Array, offsets: readonly Float64Array[]): Float64Array {
  const movement = movementWithin(course, LONGEST_DELAY);
  const usual = median(movement);
  const steep = movement.map((own) => Math.max(0, own - usual));
  const along = offsets.map((row) =>
    row.map((offset, slot) => Math.abs(offset) * (steep[slot] ?? NaN)),
  );
  const share = mean(joined(along)) / mean(steep.map((own) => own * own)) || 0;
  // Two or three runs may be in step by luck.
  const factor = Math.min(1, 2 * share + 1 / offsets.length ** 2);
  return steep.map((own) => factor * own);
}

/** How far the course moves from each slot, within this share of its length either way. */
function movementWithin(course: Float64Array, share: number): Float64Array {
  const reach = Math.ceil(course.length * share);
  return course.map((value, slot) => {
    const near = course.subarray(Math.max(0, slot - reach), slot + reach + 1);
    return Math.max(max(near) - value, value - min(near));
  });
}

/** A run that outlasts the good ones may stay where they ended, go on as they were going, or repeat their cycle. */
function continuePast(course: Float64Array, own: Float64Array, offsets?: Float64Array): void {
  const end = course.findLastIndex(Number.isFinite) + 1;
  if (!offsets || end >= own.length) return;
  const ending = course.subarray(Math.max(0, Math.floor(end * (1 - ENDING)) - 1), end);
  const rise =
    slope(
      ending.map((_, slot) => slot),
      ending,
    ) || 0;
  const held = last(ending);
  const [lowest, highest] = isCyclic(course) ? [min(course), max(course)] : [held, held];
  for (let slot = end; slot < own.length; slot++) {
    const [value, continued] = [own[slot] ?? NaN, held + rise * (slot + 1 - end)];
    const [low, high] = [Math.min(lowest, continued), Math.max(highest, continued)];
    offsets[slot] = value - Math.min(high, Math.max(low, value));
  }
}

function isCyclic(course: Float64Array): boolean {
  const middle = (min(course) + max(course)) / 2;
  const sides = present(course).map((value) => Number(value > middle));
  return steps(sides).filter((step) => step !== 0).length >= CYCLE_CROSSINGS;
}
