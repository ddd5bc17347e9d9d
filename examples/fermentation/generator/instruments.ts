import { type Batch, timestamp } from './campaign.ts';
import type { Noise } from './noise.ts';
import { type Culture, STEPS_PER_HOUR } from './process-model.ts';

export type Rows = (string | number)[][];

interface Instrument {
  header: string;
  read: (culture: Culture) => number;
  sd: number;
  decimals: number;
}

const SENSOR_INTERVAL_HOURS = 0.5;
const SAMPLE_INTERVAL_HOURS = 6;

const SENSORS: readonly Instrument[] = [
  { header: 'Temperature (°C)', read: (c) => c.temperature, sd: 0.06, decimals: 2 },
  { header: 'pH', read: (c) => 6.9 - 0.012 * c.acetate, sd: 0.015, decimals: 2 },
  { header: 'Dissolved oxygen (%)', read: (c) => 98 - 22 * c.respiration, sd: 1.6, decimals: 1 },
  { header: 'Agitation (rpm)', read: () => 800, sd: 3, decimals: 0 },
  { header: 'Airflow (L/min)', read: () => 10, sd: 0.08, decimals: 2 },
  { header: 'Feed rate (mL/h)', read: (c) => c.feedRate, sd: 0.5, decimals: 1 },
  { header: 'Base added (mL)', read: (c) => c.baseAdded, sd: 0, decimals: 1 },
  { header: 'Off-gas CO2 (%)', read: (c) => 0.04 + 1.3 * c.respiration, sd: 0.08, decimals: 2 },
];

const ASSAYS: readonly Instrument[] = [
  { header: 'Biomass (g/L)', read: (c) => c.biomass, sd: 0.4, decimals: 1 },
  { header: 'Glucose (g/L)', read: (c) => c.glucose, sd: 0.04, decimals: 2 },
  { header: 'Acetate (g/L)', read: (c) => c.acetate, sd: 0.05, decimals: 2 },
  { header: 'Titre (g/L)', read: (c) => c.titre, sd: 0.05, decimals: 2 },
];

export function onlineRows(batch: Batch, course: readonly Culture[], noise: Noise): Rows {
  return [
    ['Timestamp', ...SENSORS.map(({ header }) => header)],
    ...every(SENSOR_INTERVAL_HOURS, course).map((c) => readings(batch, c, SENSORS, noise)),
  ];
}

export function offlineRows(batch: Batch, course: readonly Culture[], noise: Noise): Rows {
  return [
    ['Sample time', ...ASSAYS.map(({ header }) => header)],
    ...every(SAMPLE_INTERVAL_HOURS, course).map((c) => readings(batch, c, ASSAYS, noise)),
  ];
}

/** The culture at regular times, and at harvest. */
function every(hours: number, course: readonly Culture[]): Culture[] {
  const steps = hours * STEPS_PER_HOUR;
  return course.filter((_culture, step) => step % steps === 0 || step === course.length - 1);
}

function readings(
  batch: Batch,
  culture: Culture,
  instruments: readonly Instrument[],
  noise: Noise,
): Rows[number] {
  const values = instruments.map(({ read, sd, decimals }) => {
    const truth = read(culture);
    const reading = truth === 0 ? 0 : Math.max(0, truth + noise(sd));
    return Number(reading.toFixed(decimals));
  });
  return [timestamp(batch, culture.hour), ...values];
}
