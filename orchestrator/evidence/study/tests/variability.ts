import { max, mean } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { normOf, subjectOf } from '../lineup/norms.ts';
import { COARSER, spacingIn } from '../lineup/sampling.ts';
import { bridge, typical } from '../lineup/slots.ts';
import { textureOf } from '../lineup/texture.ts';
import { FINEST_STEP, flagFloor, type Track } from '../lineup/track.ts';
import { type Focus, scan, upwardsOnly } from './scan.ts';
import type { Test } from './test.ts';

/** One step or spike bends up to three samples, so a window must hold more to speak of noise. */
const FEWEST_SAMPLES = 4;
/** Roughness is capped at this multiple of the usual, so that a few jumps do not pass for noise. */
const ROUGHEST = 5;
/** Roughness is not compared more finely than this share of the usual: a tenth, in noise. */
const FINEST = 0.05;
/** A signal that repeats its value more often than this in the good rows can rest without being stuck. */
const RESTLESS = 0.1;

/** Whether the signal is noisier or quieter than in the good rows, and whether it is stuck. */
export function variabilityTests(lineup: Lineup, track: Track, focus?: Focus): Test[] {
  const { narrowest, series, signal } = track;
  if (track.isFlag || (track.rows.at(-1)?.length ?? 0) < 2 * FEWEST_SAMPLES * narrowest) return [];
  const textures = series.map((own, row) =>
    textureOf(lineup.rows[row]?.edges ?? Float64Array.of(0), own, lineup.spacing),
  );
  const rough = textures.map(({ roughness }) => bridge(roughness, narrowest, 'hold'));
  const usual = normOf(lineup, 'roughness', signal.name, () => usualIn(lineup, rough));
  if (!(usual ** 2 > FINEST_STEP * Math.abs(track.norm.mean))) return [];

  const noise = noiseTests(
    lineup,
    track,
    rough.map((row) => row.map((value) => value / usual)),
    focus,
  );
  const repeats = textures.map((texture) => bridge(texture.repeats, narrowest, 'hold'));
  // What is stuck has no roughness. A later run may be, so any repeats of the good runs are learned.
  const mayBeStuck = lineup.learning
    ? repeats.some((row) => max(row) > 0)
    : rough.some((row) => row.includes(0));
  return mayBeStuck ? [...noise, ...stuckTests(lineup, track, repeats, focus)] : noise;
}

/** `rough` is in multiples of the usual. */
function noiseTests(lineup: Lineup, track: Track, rough: Float64Array[], focus?: Focus): Test[] {
  const { signal, series, norm } = track;
  // Good runs that are known only by their norms cannot be thinned to match.
  if (lineup.stored && spacingIn(series) > COARSER * Math.max(lineup.spacing, norm.spacing))
    return [];
  const view = {
    subject: subjectOf(signal.name, 'noise'),
    rows: rough.map((row) => row.map((value) => Math.min(value, ROUGHEST))),
    narrowest: FEWEST_SAMPLES * track.narrowest,
    floor: () => FINEST,
  };
  const found = scan(lineup, view, series, { focus });
  return [{ signal: signal.name, pattern: { kind: 'noise' }, ...found }];
}

function stuckTests(lineup: Lineup, track: Track, repeats: Float64Array[], focus?: Focus): Test[] {
  const { signal, series, narrowest } = track;
  if (normOf(lineup, 'repeats', signal.name, () => usualIn(lineup, repeats)) > RESTLESS) return [];
  const view = {
    subject: subjectOf(signal.name, 'stuck'),
    rows: repeats,
    narrowest: FEWEST_SAMPLES * narrowest,
    floor: flagFloor(narrowest),
  };
  const found = scan(lineup, view, series, { focus: focus && { ...focus, direction: undefined } });
  return [{ signal: signal.name, pattern: { kind: 'stuck' }, ...upwardsOnly(found) }];
}

function usualIn({ goodCount }: Lineup, rows: readonly Float64Array[]): number {
  return typical(rows.slice(0, goodCount), mean);
}
