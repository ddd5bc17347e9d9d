/** Draws from a normal distribution with mean 0 and this standard deviation. */
export type Noise = (sd: number) => number;

const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48_271;

/** A Lehmer generator through the Box-Muller transform: the same seed gives the same draws. */
export function seededNoise(seed: number): Noise {
  let state = seed;
  const uniform = (): number => {
    state = (state * MULTIPLIER) % MODULUS;
    return state / MODULUS;
  };
  return (sd) => sd * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
