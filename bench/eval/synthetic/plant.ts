import { type Noise, seededNoise } from '../../../examples/fermentation/generator/noise.ts';
import type { RunRecord } from './recording.ts';

const SIGNALS = 16;
const HOURS_PER_SAMPLE = 0.25;
const WARM_UP = 30;

/** A signal that follows earlier ones, late and sluggishly, and has disturbances of its own. */
interface Stage {
  name: string;
  level: number;
  inertia: number;
  inputs: { stage: number; gain: number; lag: number }[];
  /** How far the reading climbs over a hundred samples of any run, as in a batch. */
  climb: number;
}

/** Sizes are in standard deviations of a stage's own disturbances. */
export interface Fault {
  /** A `sensor` or `stuck` fault changes only the reading, so nothing downstream answers it. */
  kind: 'step' | 'drift' | 'noise' | 'sensor' | 'stuck';
  stage: number;
  /** The sample at which it starts. */
  start: number;
  size: number;
}

export interface Plant {
  signals: string[];
  run: (name: string, samples: number, faults?: readonly Fault[]) => RunRecord;
  /** A whole number below `limit`. */
  pick: (limit: number) => number;
}

export function randomness(seed: number): { noise: Noise; pick: Plant['pick'] } {
  const noise = seededNoise(seed * 7919 + 1);
  return { noise, pick: (limit) => Math.floor(Math.abs(noise(1e6))) % limit };
}

/** A random process in which gains may exceed one, so that effects can outgrow their cause. */
export function randomPlant(seed: number): Plant {
  const { noise, pick } = randomness(seed);
  const stages = Array.from({ length: SIGNALS }, (_, index): Stage => ({
    name: `sensor${String.fromCharCode(65 + index)} (kPa)`,
    level: 50 + pick(200),
    inertia: pick(8) / 10,
    inputs: Array.from({ length: index < 3 ? 0 : 1 + pick(2) }, () => ({
      stage: pick(index),
      gain: (pick(2) ? 1 : -1) * (0.5 + pick(15) / 10),
      lag: 1 + pick(4),
    })),
    climb: pick(3) === 0 ? 20 : 0,
  }));
  const signals = stages.map(({ name }) => name);
  // Columns are shuffled, so that their order gives nothing away.
  const order = stages
    .map((_, index) => ({ index, key: noise(1) }))
    .toSorted((a, b) => a.key - b.key);

  const run: Plant['run'] = (name, samples, faults = []) => {
    const readings = simulate(stages, samples, faults, noise);
    return {
      name,
      time: Array.from({ length: samples }, (_, sample) => sample * HOURS_PER_SAMPLE),
      columns: Object.fromEntries(
        order.map(({ index }) => [signals[index] ?? '', readings[index] ?? []]),
      ),
    };
  };
  return { signals, run, pick };
}

function simulate(
  stages: Stage[],
  samples: number,
  faults: readonly Fault[],
  noise: Noise,
): number[][] {
  const states: number[][] = [];
  return stages.map((stage, index) => {
    const fault = faults.find((planted) => planted.stage === index);
    const setting = noise(0.3);
    const state: number[] = [];
    for (let step = 0; step < WARM_UP + samples; step++) {
      const driven = stage.inputs.reduce(
        (total, { stage: input, gain, lag }) => total + gain * (states[input]?.[step - lag] ?? 0),
        setting + push(fault, step - WARM_UP, noise),
      );
      const kept = stage.inertia * (state.at(-1) ?? 0);
      state.push(kept + (1 - stage.inertia) * driven + noise(Math.sqrt(1 - stage.inertia ** 2)));
    }
    states.push(state);
    const readings = state
      .slice(WARM_UP)
      .map((value, sample) => stage.level + (stage.climb * sample) / 100 + value + noise(0.2));
    return misread(readings, fault).map((reading) => Number(reading.toFixed(2)));
  });
}

function push(fault: Fault | undefined, sample: number, noise: Noise): number {
  if (!fault || sample < fault.start) return 0;
  if (fault.kind === 'step') return fault.size;
  if (fault.kind === 'drift') return (fault.size * (sample - fault.start)) / WARM_UP;
  return fault.kind === 'noise' ? noise(Math.abs(fault.size)) : 0;
}

function misread(readings: number[], fault: Fault | undefined): number[] {
  return readings.map((reading, sample) => {
    if (!fault || sample < fault.start) return reading;
    if (fault.kind === 'stuck') return readings[fault.start] ?? reading;
    return fault.kind === 'sensor' ? reading + fault.size : reading;
  });
}
