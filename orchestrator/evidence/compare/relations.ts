import { sd } from '../../../schema/domain/statistics.ts';
import { type Finding, findingsIn, isAbnormal, type Test } from './finding.ts';
import type { Relation } from './partners.ts';
import { scan } from './scan.ts';
import { type Lineup, NEGLIGIBLE, type Track, typical } from './track.ts';

/** For each partner: whether the signal lies where that partner says it should. */
export function relationTests(
  lineup: Lineup,
  track: Track,
  relations: readonly Relation[],
): Test[] {
  // However exact a relation is, a gap that is negligible for the signal does not break it.
  const negligible = NEGLIGIBLE * (typical(track.rows.slice(0, lineup.goodCount), sd) || 0);
  return relations.map(({ partner, lag, slope, intercept }) => {
    const rows = track.rows.map((row, run) =>
      row.map(
        (value, slot) => value - intercept - slope * (partner.rows[run]?.[slot - lag] ?? NaN),
      ),
    );
    const view = {
      rows,
      narrowest: Math.max(track.narrowest, partner.narrowest),
      floor: (width: number) =>
        Math.max(negligible, track.floor(width), Math.abs(slope) * partner.floor(width)),
    };
    return {
      signal: track.signal.name,
      pattern: { kind: 'relation', partner: partner.signal.name, lag: lag * lineup.grid.width },
      ...scan(lineup, view, track.series),
    };
  });
}

/**
 * The broken relation that is this signal's own doing, if it has partners. It must have left most of
 * them, and a partner that went astray by itself is no witness against a signal that did not.
 */
export function ownBreak(
  tests: readonly Test[],
  run: string,
  ownDistance: (signal: string) => number,
): Finding | undefined {
  const breaks = findingsIn(tests, [run])
    .filter(({ signal, pattern }) => {
      if (pattern.kind !== 'relation') return false;
      const partnerDistance = ownDistance(pattern.partner);
      return !isAbnormal({ distance: partnerDistance }) || ownDistance(signal) >= partnerDistance;
    })
    .toSorted((a, b) => b.distance - a.distance);
  return breaks[tests.length >> 1];
}
