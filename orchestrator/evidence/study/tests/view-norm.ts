import { joined } from '../../../../schema/domain/data/series.ts';
import { max, mean, min, sd } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup, Offsets } from '../lineup/lineup.ts';
import type { ViewNorm } from '../lineup/norm-kinds.ts';
import { normOf } from '../lineup/norms.ts';
import { typical } from '../lineup/slots.ts';
import type { View } from '../lineup/track.ts';
import { learnSpreads, type Windows } from './spreads.ts';

interface Scanned {
  view: View;
  /** What the size of a departure is weighed against. */
  sizedBy: View;
  offsets: Offsets;
  windows: readonly Windows[];
}

/** What the good rows do in the view that a test scans. */
export function viewNormOf(lineup: Lineup, { view, sizedBy, offsets, windows }: Scanned): ViewNorm {
  const { goodCount } = lineup;
  return normOf(lineup, 'views', view.subject, () => {
    const good = view.rows.slice(0, goodCount);
    const normal = joined(sizedBy.rows.slice(0, goodCount));
    return {
      spreads: learnSpreads(offsets, windows, goodCount),
      movement: typical(good, sd) || 0,
      extremes: [max, min].map((extreme) =>
        offsets.expected === 'recipe'
          ? bySlot(good, extreme)
          : Float64Array.of(extreme(Float64Array.from(good, extreme))),
      ),
      mean: mean(normal) || 0,
      sd: sd(normal) || 0,
    };
  });
}

function bySlot(
  rows: readonly Float64Array[],
  figure: (values: Float64Array) => number,
): Float64Array {
  const column = new Float64Array(rows.length);
  return new Float64Array(rows[0]?.length ?? 0).map((_, slot) => {
    for (let row = 0; row < rows.length; row++) column[row] = rows[row]?.[slot] ?? NaN;
    return figure(column);
  });
}
