import type { Lineup } from '../lineup/lineup.ts';
import type { Relation } from '../lineup/norm-kinds.ts';
import { normOf, subjectOf } from '../lineup/norms.ts';
import { hasShape, smoothed } from '../lineup/slots.ts';
import type { Track } from '../lineup/track.ts';
import { NEGLIGIBLE, scan } from './scan.ts';
import { studentFactor } from './spreads.ts';
import { ABNORMAL, resultsIn, type Test, type TestResult } from './test.ts';

/** A relation takes a slope and an intercept from the good rows, and their spread takes a mean. */
const FITTED = 3;

/** For each partner: whether the signal lies where that partner says it should. */
export function relationTests(
  lineup: Lineup,
  track: Track,
  relations: readonly Relation[],
  tracks: ReadonlyMap<string, Track>,
): Test[] {
  if (relations.length === 0) return [];
  const { name } = track.signal;
  // However exact a relation is, a gap that is negligible for the signal does not break it.
  const negligible = NEGLIGIBLE * (track.norm.sd || 0);
  const leastDoubt = normOf(lineup, 'fits', name, () => doubtOfFit(lineup, track));
  return relations.flatMap(({ lag, slope, intercept, ...relation }): Test | [] => {
    const partner = tracks.get(relation.partner);
    if (!partner) return [];
    const rows = track.rows.map((row, run) =>
      row.map(
        (value, slot) => value - intercept - slope * (partner.rows[run]?.[slot - lag] ?? NaN),
      ),
    );
    const view = {
      subject: subjectOf(name, 'relation', relation.partner),
      rows,
      narrowest: Math.max(track.narrowest, partner.narrowest),
      floor: (width: number) =>
        Math.max(negligible, track.floor(width), Math.abs(slope) * partner.floor(width)),
      ownFloor: (row: number, width: number) =>
        Math.hypot(
          track.ownFloor?.(row, width) ?? 0,
          slope * (partner.ownFloor?.(row, width) ?? 0),
        ),
    };
    const { departures, echo } = scan(lineup, view, track.series, { sizedBy: track });
    for (const departure of departures.values())
      departure.doubt = Math.max(departure.doubt, leastDoubt);
    return {
      signal: name,
      pattern: {
        kind: 'relation',
        partner: relation.partner,
        lag: lag * lineup.slotWidth,
        inverse: slope < 0,
      },
      departures,
      echo,
    };
  });
}

/**
 * Two smooth curves, such as ramps or cycles, fit each other in any one row. So each good row is
 * only one trial of their relation, and a few such trials can agree by luck.
 */
function doubtOfFit({ goodCount }: Lineup, { rows }: Track): number {
  const doubt = studentFactor(Math.max(1, goodCount - FITTED));
  const isSmooth = (row: Float64Array): boolean => hasShape(row, smoothed(row, 2));
  return doubt > 1 && rows.slice(0, goodCount).filter(isSmooth).length > goodCount / 2 ? doubt : 1;
}

/**
 * The broken relation that is this signal's own doing. It must have left most of its partners. Where a
 * partner went astray too, it must have gone further, and the break must be more than a by-product of that.
 */
export function ownBreak(
  tests: readonly Test[],
  row: number,
  ownDistance: (signal: string) => number,
): TestResult | undefined {
  const breaks = resultsIn(tests, row).filter(({ signal, pattern, distance }) => {
    const partner = pattern.kind === 'relation' ? ownDistance(pattern.partner) : 0;
    const own = ownDistance(signal);
    return partner < ABNORMAL || (partner <= own && own <= distance);
  });
  const majority = breaks.toSorted((a, b) => b.distance - a.distance)[tests.length >> 1];
  // The closest of the partners that it left makes the best witness.
  const witness = majority && breaks.find(({ distance }) => distance >= majority.distance);
  return witness && { ...witness, distance: majority.distance, apparent: majority.apparent };
}
