import { highest } from '../../../../schema/domain/common/lists.ts';
import { correlation, mean, sd, slope } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import type { Partners, Relation } from '../lineup/norm-kinds.ts';
import { normOf } from '../lineup/norms.ts';
import type { Track } from '../lineup/track.ts';

/** A partner explains at least half of a signal's variance in the good runs. */
const CLOSE = Math.SQRT1_2;
/** Three, so that a majority can say which side of a broken relation moved. */
const MOST_PARTNERS = 3;
/** Partners are sought among this many columns on either side, which keeps wide tables linear. */
const NEIGHBOURHOOD = 150;
/** How many slots of the good runs the search looks at. */
const SKETCH_SIZE = 256;
/** Below this many slots, close correlations turn up by chance. */
const FEWEST_SLOTS = 20;
/** The delays that are tried, in slots. */
const LAGS = [0, 1, 2, 3, 4, 6, 8];

/** Time courses are related to time courses, and values that hold for a whole run to their like. */
export function learnPartners(lineup: Lineup, tracks: readonly Track[]): Map<string, Partners> {
  const alike = Map.groupBy(tracks, ({ isPerRun }) => isPerRun);
  const found = new Map(
    [...alike.values()].flatMap((group) => partnersAmong(group, lineup.goodCount)),
  );
  return new Map(
    tracks.map((track) => {
      const { name } = track.signal;
      const learn = (): Partners => found.get(track) ?? { relations: [], companions: [] };
      return [name, normOf(lineup, 'partners', name, learn)];
    }),
  );
}

function partnersAmong(tracks: readonly Track[], goodCount: number): [Track, Partners][] {
  const sketched = tracks.flatMap((track) => {
    const sketch = sketchOf(delayed(track, goodCount, 0));
    return sketch ? [{ track, sketch, near: [] as { track: Track; closeness: number }[] }] : [];
  });
  sketched.forEach((one, index) => {
    for (const other of sketched.slice(index + 1, index + 1 + NEIGHBOURHOOD)) {
      const closeness = Math.abs(dot(one.sketch, other.sketch));
      // A delayed partner looks less close than it is until its lag is found.
      if (closeness < CLOSE ** 2) continue;
      one.near.push({ track: other.track, closeness });
      other.near.push({ track: one.track, closeness });
    }
  });
  return sketched.map(({ track, near }) => {
    const closest = near.toSorted((a, b) => b.closeness - a.closeness);
    const relations = closest
      .slice(0, MOST_PARTNERS)
      .flatMap((partner) => fit(track, partner.track, goodCount) ?? []);
    const companions = [
      ...relations.map(({ partner }) => partner),
      ...closest
        .filter(({ closeness }) => closeness >= CLOSE)
        .map((partner) => partner.track.signal.name),
    ];
    return [track, { relations, companions }];
  });
}

function fit(track: Track, partner: Track, goodCount: number): Relation | null {
  const own = delayed(track, goodCount, 0);
  const longestLag = (track.rows[0]?.length ?? 0) / FEWEST_SLOTS;
  const trials = LAGS.filter((lag) => lag <= longestLag).map((lag) => {
    const earlier = delayed(partner, goodCount, lag);
    return { lag, earlier, closeness: closenessOf(earlier, own) };
  });
  const best = highest(trials, ({ closeness }) => closeness);
  if (!best || best.closeness < CLOSE) return null;
  // The levels of a handful of runs often line up by chance, so the two must also move as one within them.
  const within = (one: Track, lag: number): Float64Array =>
    delayed(centred(one, goodCount), goodCount, lag);
  const needsMore = goodCount > 1 && goodCount < FEWEST_SLOTS;
  if (needsMore && closenessOf(within(partner, best.lag), within(track, 0)) < CLOSE ** 2)
    return null;
  const gain = slope(best.earlier, own);
  const intercept = mean(own.map((value, slot) => value - gain * (best.earlier[slot] ?? NaN)));
  return { partner: partner.signal.name, lag: best.lag, slope: gain, intercept };
}

/** The lesser correlation of the two halves, since one shared spike can make any pair look related. */
function closenessOf(xs: Float64Array, ys: Float64Array): number {
  const half = xs.length >> 1;
  const early = correlation(xs.subarray(0, half), ys.subarray(0, half));
  const late = correlation(xs.subarray(half), ys.subarray(half));
  return early * late > 0 ? Math.min(Math.abs(early), Math.abs(late)) : 0;
}

function centred({ rows }: Track, goodCount: number): Pick<Track, 'rows'> {
  const lessMean = (row: Float64Array): Float64Array => {
    const level = mean(row);
    return row.map((value) => value - level);
  };
  return { rows: rows.slice(0, goodCount).map(lessMean) };
}

/** The good runs end to end, each delayed by `lag` slots. */
function delayed({ rows }: Pick<Track, 'rows'>, goodCount: number, lag: number): Float64Array {
  const good = rows.slice(0, goodCount);
  const whole = new Float64Array(good.reduce((sum, { length }) => sum + length, 0)).fill(NaN);
  let start = 0;
  for (const row of good) {
    for (let slot = lag; slot < row.length; slot++) whole[start + slot] = row[slot - lag] ?? NaN;
    start += row.length;
  }
  return whole;
}

/** Evenly spread values, scaled so that the dot product of two sketches is their correlation. */
function sketchOf(values: Float64Array): Float64Array | null {
  const length = Math.min(SKETCH_SIZE, values.length);
  const picked = new Float64Array(length).map(
    (_, index) => values[Math.floor((index * values.length) / length)] ?? NaN,
  );
  const [centre, spread, filled] = [
    mean(picked),
    sd(picked),
    picked.filter(Number.isFinite).length,
  ];
  if (filled < FEWEST_SLOTS || !(spread > 0)) return null;
  return picked.map((value) => (value - centre) / (spread * Math.sqrt(filled - 1)) || 0);
}

function dot(left: Float64Array, right: Float64Array): number {
  let total = 0;
  for (let index = 0; index < left.length; index++)
    total += (left[index] ?? 0) * (right[index] ?? 0);
  return total;
}
