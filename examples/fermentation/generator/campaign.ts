/** What was planned and what happened in each batch. Times are hours since inoculation. */
export interface Batch {
  number: number;
  hours: number;
  vessel: string;
  mediumLot: string;
  operator: string;
  /** When the cooling water failed for a while. It is the false lead, and does no harm. */
  coolingLostAt?: number;
  /** When the feed pump got tubing of too wide a bore. It is the planted cause. */
  wrongTubingAt?: number;
  otherEvents?: [hour: number, text: string][];
}

export const FEED_STARTS_AT = 10;
export const INDUCED_AT = 24;
export const COOLING_LOST_FOR = 2;

export const BATCHES: readonly Batch[] = [
  { number: 1, hours: 70, vessel: 'V-101', mediumLot: 'M-2401', operator: 'operator A' },
  {
    number: 2,
    hours: 72,
    vessel: 'V-102',
    mediumLot: 'M-2401',
    operator: 'operator B',
    otherEvents: [[41, 'Antifoam added']],
  },
  {
    number: 3,
    hours: 68,
    vessel: 'V-101',
    mediumLot: 'M-2401',
    operator: 'operator C',
    coolingLostAt: 18,
  },
  { number: 4, hours: 74, vessel: 'V-102', mediumLot: 'M-2407', operator: 'operator A' },
  {
    number: 5,
    hours: 71,
    vessel: 'V-101',
    mediumLot: 'M-2407',
    operator: 'operator B',
    otherEvents: [[52, 'Base bottle changed']],
  },
  {
    number: 6,
    hours: 69,
    vessel: 'V-102',
    mediumLot: 'M-2407',
    operator: 'operator C',
    coolingLostAt: 17,
    wrongTubingAt: 32.2,
    otherEvents: [[47, 'Antifoam added']],
  },
  { number: 7, hours: 73, vessel: 'V-101', mediumLot: 'M-2412', operator: 'operator A' },
  {
    number: 8,
    hours: 67,
    vessel: 'V-102',
    mediumLot: 'M-2412',
    operator: 'operator B',
    otherEvents: [[45, 'Antifoam added']],
  },
];

const HOUR = 3_600_000;
const FIRST_INOCULATION = Date.UTC(2025, 2, 17, 8);
const HOURS_BETWEEN_BATCHES = 7 * 24;

export function batchName({ number }: Batch): string {
  return `B${String(number).padStart(2, '0')}`;
}

/** The wall-clock time, as `2025-03-17 08:00`. */
export function timestamp(batch: Batch, hour: number): string {
  const sinceFirst = (batch.number - 1) * HOURS_BETWEEN_BATCHES + hour;
  const time = new Date(FIRST_INOCULATION + Math.round(sinceFirst * HOUR));
  return time.toISOString().slice(0, 'YYYY-MM-DD hh:mm'.length).replace('T', ' ');
}

export function eventsOf(batch: Batch): [hour: number, text: string][] {
  const events: [number, string][] = [
    [0, 'Inoculated'],
    [FEED_STARTS_AT, 'Feed started'],
    [INDUCED_AT, 'Induced'],
    [batch.hours, 'Harvested'],
    ...(batch.otherEvents ?? []),
  ];
  if (batch.coolingLostAt) events.push([batch.coolingLostAt, 'Cooling water alarm']);
  if (batch.wrongTubingAt) events.push([batch.wrongTubingAt, 'Feed pump tubing replaced']);
  return events.sort(([a], [b]) => a - b);
}
