import type { Series } from '../../../../schema/domain/data/dataset.ts';
import { mean } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { learnsNorms, normOf, subjectOf, usesNorms } from '../lineup/norms.ts';
import { COARSER, spacingIn, spacingOf } from '../lineup/sampling.ts';
import { bridge, slotMeans, typical } from '../lineup/slots.ts';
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
  const usualIn = (rows: Float64Array[]): number => typical(rows.slice(0, lineup.goodCount), mean);
  const rough = slotsOf(lineup, track, roughness);
  const usual = normOf(lineup, 'roughness', signal.name, () => usualIn(rough));
  if (!(usual ** 2 > FINEST_STEP * Math.abs(track.norm.mean))) return [];

  const rows = rough.map((row) => row.map((value) => Math.min(value / usual, ROUGHEST)));
  const subject = subjectOf(signal.name, 'noise');
  const view = { subject, rows, narrowest: FEWEST_SAMPLES * narrowest, floor: () => FINEST };
  // Good runs that are known only by their norms cannot be thinned to match.
  const isCoarser =
    usesNorms(lineup) && spacingIn(series) > COARSER * Math.max(lineup.spacing, track.norm.spacing);
  const noise: Test[] = isCoarser
    ? []
    : [
        {
          signal: signal.name,
          pattern: { kind: 'noise' },
          ...scan(lineup, view, series, { focus }),
        },
      ];
  // What is stuck has no roughness, so most signals need no second pass over their samples.
  if (!learnsNorms(lineup) && !rough.some((row) => row.includes(0))) return noise;
  const repeats = slotsOf(lineup, track, repetition);
  if (normOf(lineup, 'repeats', signal.name, () => usualIn(repeats)) > RESTLESS) return noise;
  const held = {
    ...view,
    subject: subjectOf(signal.name, 'stuck'),
    rows: repeats,
    floor: flagFloor(narrowest),
  };
  const upwards = focus && { ...focus, direction: undefined };
  return [
    ...noise,
    {
      signal: signal.name,
      pattern: { kind: 'stuck' },
      ...upwardsOnly(scan(lineup, held, series, { focus: upwards })),
    },
  ];
}

type Measure = (value: number, previous: number, older: number) => number;

/** How far a sample lies from the line through the two before, which no trend affects. The root makes that nearly normal. */
const roughness: Measure = (value, previous, older) =>
  Math.sqrt(Math.abs(value - 2 * previous + older));
const repetition: Measure = (value, previous) =>
  Number.isNaN(previous) ? NaN : Number(value === previous);

function slotsOf({ rows, spacing }: Lineup, track: Track, measure: Measure): Float64Array[] {
  // One buffer serves all rows: in a large table, one for each would double the memory.
  const scratch = new Float64Array(
    track.series.reduce((most, { values }) => Math.max(most, values.length), 0),
  );
  let measured: Series | undefined;
  return track.series.map((series, row) => {
    if (!measured || series !== track.series[row - 1])
      measured = eachSample(series, spacing, scratch, measure);
    return bridge(
      slotMeans(rows[row]?.edges ?? Float64Array.of(0), measured),
      track.narrowest,
      'hold',
    );
  });
}

/** Runs that were sampled faster are thinned to match the others. */
function eachSample(
  { time, values }: Series,
  spacing: number,
  scratch: Float64Array,
  measure: Measure,
): Series {
  const skip = Math.max(1, Math.round(spacing / spacingOf(time)) || 1);
  const measured = scratch.subarray(0, values.length).fill(NaN);
  let older = NaN;
  let previous = NaN;
  for (let index = 0; index < values.length; index += skip) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value)) continue;
    measured[index] = measure(value, previous, older);
    older = previous;
    previous = value;
  }
  return { time, values: measured };
}
