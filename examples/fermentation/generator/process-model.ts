import { type Batch, COOLING_LOST_FOR, FEED_STARTS_AT, INDUCED_AT } from './campaign.ts';

/** The true state of a fed-batch culture, before any sensor adds its noise. */
export interface Culture {
  hour: number;
  /** g/L */
  biomass: number;
  glucose: number;
  acetate: number;
  titre: number;
  /** mL/h */
  feedRate: number;
  /** mL */
  baseAdded: number;
  /** °C */
  temperature: number;
  /** Glucose burnt with oxygen, in g/L/h, as the gas sensors see it: late and smoothed. */
  respiration: number;
}

export const STEPS_PER_HOUR = 60;
const STEP = 1 / STEPS_PER_HOUR;

/** Rates are per hour and per gram of biomass; constants are in g/L. */
const STRAIN = {
  fastestUptake: 0.55,
  uptakeConstant: 0.4,
  maintenance: 0.065,
  biomassYield: 0.46,
  acetateYield: 0.25,
  acetateUptake: 0.35,
  productRate: 0.005,
  /** The acetate level that halves growth and production. */
  acetateTolerance: 2.8,
};

const PLANT = {
  setTemperature: 30,
  uncooledTemperature: 35,
  temperatureLag: 0.7,
  gasLag: 3,
  /** The glucose, in g/L/h, that there is oxygen to burn. Any more overflows into acetate. */
  oxygenLimit: 2.6,
  firstFeedRate: 20,
  fullFeedRate: 48,
  /** g/L of glucose for each mL of feed. */
  feedStrength: 0.05,
  wrongTubingGain: 1.35,
  basePerBiomass: 6,
  basePerAcetate: 14,
};

/** How one batch differs from the next by chance, as factors near 1. */
export interface Luck {
  inoculum: number;
  pump: number;
  productivity: number;
}

/** The culture at every step from inoculation to harvest. */
export function ferment(batch: Batch, luck: Luck): Culture[] {
  let culture: Culture = {
    hour: 0,
    biomass: 0.6 * luck.inoculum,
    glucose: 12,
    acetate: 0,
    titre: 0,
    feedRate: 0,
    baseAdded: 0,
    temperature: PLANT.setTemperature,
    respiration: 0,
  };
  const course = [culture];
  for (let step = 1; step <= batch.hours * STEPS_PER_HOUR; step++) {
    culture = advance(culture, step / STEPS_PER_HOUR, batch, luck);
    course.push(culture);
  }
  return course;
}

function advance(now: Culture, hour: number, batch: Batch, luck: Luck): Culture {
  const induced = hour >= INDUCED_AT;
  const feedRate = feedRateAt(hour, batch) * luck.pump;
  const vigour = 1 / (1 + (now.acetate / STRAIN.acetateTolerance) ** 2);
  const uptake = (STRAIN.fastestUptake * now.glucose) / (STRAIN.uptakeConstant + now.glucose);
  const burnLimit = PLANT.oxygenLimit / now.biomass;
  const burnt = Math.min(uptake, burnLimit);
  const reused = ((burnLimit - burnt) * STRAIN.acetateUptake * now.acetate) / (1 + now.acetate);
  const cellHours = now.biomass * STEP;
  const grown = Math.max(0, burnt - STRAIN.maintenance) * STRAIN.biomassYield * vigour * cellHours;
  const overflow = (uptake - burnt) * STRAIN.acetateYield * cellHours;
  const made = induced ? STRAIN.productRate * luck.productivity * vigour * cellHours : 0;
  return {
    hour,
    feedRate,
    biomass: now.biomass + grown,
    glucose: Math.max(0, now.glucose + feedRate * PLANT.feedStrength * STEP - uptake * cellHours),
    acetate: now.acetate + overflow - reused * cellHours,
    titre: now.titre + made,
    baseAdded: now.baseAdded + grown * PLANT.basePerBiomass + overflow * PLANT.basePerAcetate,
    temperature: follow(now.temperature, jacketAt(hour, batch), PLANT.temperatureLag),
    respiration: follow(now.respiration, burnt * now.biomass, PLANT.gasLag),
  };
}

function follow(value: number, goal: number, lag: number): number {
  return value + ((goal - value) * STEP) / lag;
}

function feedRateAt(hour: number, { wrongTubingAt = Infinity }: Batch): number {
  if (hour < FEED_STARTS_AT) return 0;
  const ramp = Math.min(1, (hour - FEED_STARTS_AT) / (INDUCED_AT - FEED_STARTS_AT));
  const planned = PLANT.firstFeedRate + ramp * (PLANT.fullFeedRate - PLANT.firstFeedRate);
  return hour > wrongTubingAt ? planned * PLANT.wrongTubingGain : planned;
}

function jacketAt(hour: number, { coolingLostAt = Infinity }: Batch): number {
  const uncooled = hour > coolingLostAt && hour <= coolingLostAt + COOLING_LOST_FOR;
  return uncooled ? PLANT.uncooledTemperature : PLANT.setTemperature;
}
