import { joined } from '../../../../schema/domain/data/series.ts';
import { mean } from '../../../../schema/domain/data/statistics.ts';
import { type Lineup, type Row, suspectRows } from '../lineup/lineup.ts';
import type { NormKinds } from '../lineup/norm-kinds.ts';
import { baselineSize, normOf } from '../lineup/norms.ts';
import type { Track } from '../lineup/track.ts';
import { type Extent, timesOf } from './episode.ts';
import type { Span } from './peak.ts';
import { SINGLE_LOOK, spreadsOf } from './per-run.ts';
import { type Focus, judgedSlots } from './scan.ts';
import { type Departure, type Test, wholeRun } from './test.ts';

/** A silence must last this many times the longest of the good rows. */
const LONG_SILENCE = 3;

/** Whether a log's message is new, and whether it is gone. */
export function messageTests(lineup: Lineup, track: Track, focus?: Focus): Test[] {
  if (track.signal.fromLog !== 'rate') return [];
  const testOf = (kind: 'new' | 'gone', found: Departure[]): Test => ({
    signal: track.signal.name,
    pattern: { kind },
    departures: new Map(found.map((departure) => [departure.row, departure])),
    echo: null,
  });
  return [
    testOf('new', appearances(lineup, track, focus)),
    testOf('gone', silences(lineup, track, focus)),
  ];
}

/**
 * The rows that have a message which is in no good row before or beside them. A few such lines
 * hardly move a rate, so they are judged by the chance that they all fall so close together.
 */
function appearances(lineup: Lineup, track: Track, focus?: Focus): Departure[] {
  const { rows, goodCount, rowsAreRuns } = lineup;
  const isEarlier = (other: Row, row: Row): boolean =>
    other !== row && (rowsAreRuns || (other.edges[0] ?? 0) < (row.edges[0] ?? 0));
  if (lineup.stored && track.norm.size > 0) return [];
  const inNorms = baselineSize(lineup) - goodCount;
  const hasLines = track.rows.map((slots) => slots.some((rate) => rate > 0));

  return rows.flatMap((row, index) => {
    const slots = track.rows[index];
    if (!slots || !hasLines[index]) return [];
    const silent = rows
      .slice(0, goodCount)
      .flatMap((other, at) => (isEarlier(other, row) ? at : []));
    if (silent.length + inNorms === 0 || silent.some((at) => hasLines[at])) return [];
    const judged = judgedSlots({ ...row, leadIn: 0 }, index >= goodCount ? focus : undefined);
    const written = [...slots.keys()].filter(
      (slot) => slot >= judged.start && slot < judged.end && (slots[slot] ?? 0) > 0,
    );
    const [start, last] = [written[0], written.at(-1)];
    if (start === undefined || last === undefined) return [];

    const watched = silent.reduce(
      (sum, at) => sum + (track.rows[at]?.length ?? 0),
      (1 + inNorms) * slots.length,
    );
    // The first line may come at any time, and only the others count against chance.
    const logChance = (written.length - 1) * Math.log((last + 1 - start) / watched);
    const isFromStart = rowsAreRuns && start * written.length < last + 1 - start;
    const extent = { start, end: last + 1, began: isFromStart ? null : { start, end: start + 1 } };
    return departureOf(
      lineup,
      track,
      index,
      extent,
      logChance,
      mean(slots.subarray(start, last + 1)),
    );
  });
}

/** The suspects in which a message stops for far longer than it ever does in a good row. */
function silences(lineup: Lineup, track: Track, focus?: Focus): Departure[] {
  const { usualGap, shareSilent, usualRate } = normOf(lineup, 'silences', track.signal.name, () =>
    silencesIn(track.rows.slice(0, lineup.goodCount)),
  );
  return suspectRows(lineup).flatMap((index) => {
    const [row, slots] = [lineup.rows[index], track.rows[index]];
    if (!row || !slots) return [];
    const { start, end } = longestSilence(slots, judgedSlots({ ...row, leadIn: 0 }, focus));
    if (end - start < LONG_SILENCE * usualGap) return [];
    // Nobody could have missed it before the next line was due.
    const began = start === 0 ? null : { start, end: start + usualGap };
    const logChance = (end - start) * Math.log(shareSilent);
    return departureOf(lineup, track, index, { start, end, began }, logChance, -usualRate);
  });
}

function silencesIn(good: readonly Float64Array[]): NormKinds['silences'] {
  const gapIn = (slots: Float64Array): number => {
    const { start, end } = longestSilence(slots, { start: 0, end: slots.length });
    return end - start;
  };
  const usual = joined(good);
  return {
    usualGap: good.length > 0 ? 1 + Math.max(...good.map(gapIn)) : Infinity,
    shareSilent: Math.max(mean(usual.map((rate) => Number(rate === 0))), 1 / usual.length),
    usualRate: mean(usual),
  };
}

function longestSilence(slots: Float64Array, within: Span): Span {
  let longest = { start: within.start, end: within.start };
  for (let start = within.start, slot = start; slot < within.end; slot++) {
    if (slots[slot] !== 0) start = slot + 1;
    else if (slot + 1 - start > longest.end - longest.start) longest = { start, end: slot + 1 };
  }
  return longest;
}

function departureOf(
  { rows }: Lineup,
  track: Track,
  index: number,
  extent: Omit<Extent, 'clarity'>,
  logChance: number,
  offset: number,
): Departure[] {
  const [row, series] = [rows[index], track.series[index]];
  if (!row || !series) return [];
  const { onset, ...stretch } = timesOf(extent, row, series);
  const direction = offset < 0 ? -1 : 1;
  return [
    {
      ...wholeRun(index, row.run, SINGLE_LOOK * spreadsOf(logChance), direction),
      stretch,
      onset,
      episodes: [{ ...stretch, onset, direction, offset }],
      coverage: (extent.end - extent.start) / (row.edges.length - 1),
    },
  ];
}
