import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import type { Series } from '../../../../schema/domain/data/dataset.ts';
import { max, mean, min } from '../../../../schema/domain/data/statistics.ts';
import { ENOUGH_RUNS, type Lineup, NO_SERIES, type Offsets, type Row } from '../lineup/lineup.ts';
import { baselineSize, normOf } from '../lineup/norms.ts';
import type { View } from '../lineup/track.ts';
import { type Extent, extentAround, timesOf } from './episode.ts';
import { creditForJumps } from './jumps.ts';
import { type Peak, peakAt, type PeakSearch, type Span, without } from './peak.ts';
import { scalesOf, smallSampleFactor, windowsOf } from './spreads.ts';
import {
  ABNORMAL,
  blipShare,
  CHANCE,
  type Departure,
  type Episode,
  isAbnormal,
  type Test,
  wholeRun,
} from './test.ts';
import { viewNormOf } from './view-norm.ts';

/** Among many good rows, this share may be odd without setting the standard. */
export const ODD_SHARE = 0.05;
/** A shift below this share of a signal's own movement within a run is of no practical size. */
export const NEGLIGIBLE = 0.05;
/** A recipe or a shift plan moves a signal far, and then holds it far more closely than that. */
const NEGLIGIBLE_ON_SCHEDULE = 0.01;
/** Runs that follow a course may be out of step by this share of their length. */
const OUT_OF_STEP = 0.1;
/** A second good run is taken to differ from the first in level by this share. */
export const UNKNOWN_SHIFT = 0.02;
/** How much a good row's peak in windows of half the width counts against a suspect's. */
const FINER_SHARE = 0.7;
const MANY_SAMPLES = 4;
const MOST_EPISODES = 50;
/** An episode below this share of the largest does not say when the trouble began. */
const MATTERS = 0.1;

export type Scan = Pick<Test, 'departures' | 'echo'>;

/** Confines the search in the suspects to what somebody asserted. */
export interface Focus extends Partial<Stretch> {
  direction?: 1 | -1;
}

export interface ScanOptions {
  focus?: Focus;
  /** In place of the study's own offsets of the view's rows. */
  offsets?: Offsets;
  /** What the size of a departure is weighed against, where that is not the view itself. */
  sizedBy?: View;
  /** Whether a sudden change is surer than a slow one of its size. */
  weighsJumps?: boolean;
}

/**
 * The test behind every method: finds, for each row, the stretch of any length in which its mean
 * lies furthest from what the study expects, and how that compares with the good rows.
 */
export function scan(
  lineup: Lineup,
  view: View,
  series: readonly Series[],
  options: ScanOptions = {},
): Scan {
  const { focus, sizedBy = view, weighsJumps } = options;
  const { offsets = lineup.offsetsOf(view.rows, view.subject) } = options;
  const [{ goodCount }, baseline] = [lineup, baselineSize(lineup)];
  const good = view.rows.slice(0, goodCount);
  const isCourse = offsets.expected === 'course' || offsets.expected === 'recipe';
  const scheduled = ['cycle', 'mode', 'recipe'].includes(offsets.expected);
  const isHeld = scheduled && baseline >= ENOUGH_RUNS;
  const windows = windowsOf(offsets.rows.map((slots, row) => weighed(slots, lineup.rows[row])));
  const norm = viewNormOf(lineup, { view, sizedBy, offsets, windows });
  const negligible = (isHeld ? NEGLIGIBLE_ON_SCHEDULE : NEGLIGIBLE) * norm.movement;
  const floor = (width: number): number => Math.max(view.floor(width), negligible);
  const scales = scalesOf(offsets, windows, { spreads: norm.spreads, floor, goodCount: baseline });
  const withJump = weighsJumps && creditForJumps(lineup, { ...view, rows: offsets.rows, floor });
  const isPerRun = view.rows.every(({ length }) => length === 1);
  const usable = scales.filter(({ width }) => isPerRun || 2 * width > view.narrowest);
  const slotsAreMeans = isPerRun || lineup.slotWidth >= MANY_SAMPLES * lineup.spacing;
  const searches = lineup.rows.map((row, index): PeakSearch => {
    const own = index >= goodCount ? focus : undefined;
    const within = isPerRun ? { start: 0, end: 1 } : judgedSlots(row, own);
    const ownFloor = (width: number): number => view.ownFloor?.(index, width) ?? 0;
    return { slotsAreMeans, within: [within], direction: own?.direction, floor: ownFloor };
  });
  const peaks = usable.map((scale) => searches.map((search, row) => peakAt(scale, row, search)));
  const excesses = excessesOf(lineup, view, peaks);
  const [range, level] = [Math.max(norm.sd, sizedBy.floor(1)), Math.abs(norm.mean)];

  const departures = lineup.rows.flatMap((row, index): Departure[] => {
    const own = peaks.flatMap((atScale) => atScale[index] ?? []);
    const distanceOf = ({ height, scale }: Peak): number =>
      Math.abs(height) / (excesses[usable.indexOf(scale)]?.(index) ?? 1);
    const surely = (one: Peak): number => distanceOf(one) / smallSampleFactor(one.scale);
    const peak = highest(own, distanceOf);
    const [slots, search, [finest]] = [offsets.rows[index], searches[index], scales];
    if (!peak || !slots || !search || !finest) return [];
    const offset = Math.abs(mean(slots.subarray(peak.start, peak.end)));
    const far = withJump ? withJump(index, peak, distanceOf(peak)) : distanceOf(peak);
    const departure = {
      ...wholeRun(index, row.run, far, peak.height < 0 ? -1 : 1),
      apparent: own.reduce((most, { height }) => Math.max(most, Math.abs(height)), 0),
      doubt: isPerRun ? 1 : distanceOf(peak) / Math.max(...own.map(surely)) || 1,
      size: offset / range,
      share: offset / level,
    };
    if (isPerRun) return [departure];

    const samples = series[index] ?? NO_SERIES;
    const others = index < goodCount ? good : norm.extremes;
    const mistimed = isMistimed(view, others, index, peak, offsets.expected === 'recipe');
    // A few runs can be in step by luck, and each is only one trial of that.
    if (mistimed && isCourse)
      departure.doubt = Math.max(departure.doubt, smallSampleFactor({ samples: baseline }));
    const timing = { mistimed, scheduled };
    const judged = Math.max(1, slots.findLastIndex(Number.isFinite) + 1 - row.leadIn);
    if (index < goodCount && !isAbnormal(departure)) {
      const { from, until } = timesOf({ ...peak, began: null }, row, samples);
      const coverage = (peak.end - peak.start) / judged;
      return [{ ...departure, ...timing, coverage, stretch: { from, until } }];
    }
    const further = (within: Span[]): Peak | undefined =>
      highest(
        usable.flatMap((scale) => peakAt(scale, index, { ...search, within }) ?? []),
        distanceOf,
      );
    const room = focus && index >= goodCount ? search.within : [{ start: 0, end: slots.length }];
    const least = search.floor(1);
    const spreads = least > 0 ? finest.spreads.map((one) => Math.max(one, least)) : finest.spreads;
    const found = extentsIn(slots, spreads, peak, room, (within) => {
      const next = further(within);
      return next && distanceOf(next) >= ABNORMAL ? next : undefined;
    });
    const coverage = Math.min(1, coveredBy(found, slots) / judged);
    const shape = shapeOf(found, slots, row, samples);
    // One or two runs show how a signal wanders, but not how its level differs from run to run.
    const isLevelUnknown = lineup.rowsAreRuns && baseline < ENOUGH_RUNS && !shape.onset;
    const most = isLevelUnknown ? (baseline * departure.share) / UNKNOWN_SHIFT : Infinity;
    // No alignment is exact to the sample, so a step of the recipe may seem a moment early or late.
    const isStepOff = mistimed && offsets.expected === 'recipe';
    const distance = Math.min(departure.distance * (isStepOff ? blipShare(coverage) : 1), most);
    return [{ ...departure, ...timing, ...shape, coverage, distance }];
  });
  const oddestFirst = departures
    .filter(({ row }) => row < goodCount)
    .toSorted((a, b) => b.apparent - a.apparent);
  return {
    departures: new Map(departures.map((departure) => [departure.row, departure])),
    echo: oddestFirst[Math.floor(goodCount * ODD_SHARE)] ?? null,
  };
}

/** A slot that is only partly filled is noisier than the rest, and lies off the middle of a course. */
function weighed(offsets: Float64Array, row: Row | undefined): Float64Array {
  if (!row?.lastSlot || offsets.length < row.edges.length - 1) return offsets;
  const { slot, filled } = row.lastSlot;
  return offsets.with(slot, (offsets[slot] ?? NaN) * Math.sqrt(filled));
}

export function judgedSlots({ edges, leadIn }: Row, focus: Focus | undefined): Span {
  const { from, until = Infinity } = focus ?? {};
  const start =
    from === undefined
      ? leadIn
      : Math.max(
          0,
          edges.findLastIndex((edge) => edge <= from),
        );
  return {
    start,
    end: Math.min(edges.length - 1, edges.findLastIndex((edge) => edge <= until) + 1),
  };
}

/**
 * By width of window, and then for each row: how far beyond chance the other good rows stray. A good row
 * is held against the suspects too, or what it shares with them would count as odd on its side alone.
 */
function excessesOf(
  lineup: Lineup,
  { subject }: View,
  peaks: readonly (readonly (Peak | null)[])[],
): ((row: number) => number)[] {
  const { goodCount } = lineup;
  // Whether a spell fills two windows depends on where it falls, so the next finer width counts too.
  const heightsAt = peaks.map((atScale, scale) =>
    atScale.map((peak, row) => {
      const finer = peaks[scale - 1]?.[row];
      return Math.max(Math.abs(peak?.height ?? 0), FINER_SHARE * Math.abs(finer?.height ?? 0));
    }),
  );
  const ignored = Math.floor(goodCount * ODD_SHARE);
  const descending = (some: number[]): number[] => some.toSorted((a, b) => b - a).slice(ignored);
  const amongGood = normOf(lineup, 'peaks', subject, () =>
    Float64Array.from(heightsAt, (heights) => descending(heights.slice(0, goodCount))[0] ?? 0),
  );
  return heightsAt.map((heights, scale) => {
    const [first = 0, second = 0] = descending(heights);
    return (row) => {
      const ofOthers = (heights[row] ?? 0) >= first ? second : first;
      return Math.max(1, (row >= goodCount ? (amongGood[scale] ?? 0) : ofOthers) / CHANCE);
    };
  });
}

/** Whether another good row goes as far as this row does at its peak: at any time or, in a recipe, near it. */
function isMistimed(
  view: View,
  good: readonly Float64Array[],
  row: number,
  peak: Peak,
  isRecipe: boolean,
): boolean {
  const { start, end, height, scale } = peak;
  const own = view.rows[row] ?? new Float64Array();
  const reach =
    mean(own.subarray(start, end)) - Math.sign(height) * (scale.spreads[start / scale.hop] ?? 0);
  const slack = isRecipe ? Math.ceil(own.length * OUT_OF_STEP) : Infinity;
  const reaches = (slots: Float64Array): boolean => {
    const near = slots.subarray(Math.max(0, start - slack), Math.min(slots.length, end + slack));
    return height > 0 ? max(near) >= reach : min(near) <= reach;
  };
  return good.some((slots) => slots !== own && reaches(slots));
}

type Found = Extent & { direction: 1 | -1 };

/** The episode around the main peak, then one around each further peak in what is left. */
function extentsIn(
  offsets: Float64Array,
  spreads: Float64Array,
  main: Peak,
  room: readonly Span[],
  nextPeak: (within: Span[]) => Peak | undefined,
): Found[] {
  const found: Found[] = [];
  let left = [...room];
  for (
    let peak: Peak | undefined = main;
    peak && found.length < MOST_EPISODES;
    peak = nextPeak(left)
  ) {
    const { start, height } = peak;
    const direction = height < 0 ? -1 : 1;
    const scores = offsets.map((offset, slot) => (direction * offset) / (spreads[slot] ?? NaN));
    const extent = extentAround(scores, peak, left.find(({ end }) => start < end) ?? peak);
    found.push({ ...extent, direction });
    left = without(left, extent);
  }
  return found;
}

/** In slots. An episode of half the main one's size counts for half its length. */
function coveredBy(found: readonly Found[], offsets: Float64Array): number {
  const sizeIn = ({ start, end }: Span): number => Math.abs(mean(offsets.subarray(start, end)));
  const main = found[0] ? sizeIn(found[0]) : NaN;
  return found.reduce(
    (sum, one) => sum + (one.end - one.start) * (Math.min(1, sizeIn(one) / main) || 0),
    0,
  );
}

function shapeOf(
  found: readonly Found[],
  offsets: Float64Array,
  row: Row,
  samples: Series,
): Pick<Departure, 'stretch' | 'onset' | 'episodes' | 'clarity'> {
  const episodes = found.map((extent): Episode => ({
    ...timesOf(extent, row, samples),
    direction: extent.direction,
    offset: mean(offsets.subarray(extent.start, extent.end)) || 0,
  }));
  const [main] = episodes;
  const inOrder = episodes.toSorted((a, b) => a.from - b.from);
  const first = inOrder.find(
    ({ offset }) => Math.abs(offset) >= MATTERS * Math.abs(main?.offset ?? 0),
  );
  return {
    stretch: main ? { from: main.from, until: main.until } : null,
    onset: first?.onset ?? main?.onset ?? null,
    episodes: inOrder,
    clarity: found[0]?.clarity ?? 1,
  };
}

/** Keeps the departures that go one way: less time in one state is more in another, which says the same. */
export function upwardsOnly({ departures, echo }: Scan): Scan {
  return {
    departures: new Map([...departures].filter(([, { direction }]) => direction > 0)),
    echo,
  };
}
