import { DAY_MS, MINUTE_MS, offsetMs } from './dates.ts';

/** No zone changes its offset within a quarter of an hour. */
const STEP_MS = 15 * MINUTE_MS;

/**
 * Makes a function that turns a zone's wall-clock times into UTC. Give it times in the file's
 * order: in the hour that occurs twice when the clocks go back, it takes the one that moves on.
 */
export function wallClockToUtc(timeZone: string): (wallMs: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const offsets = new Map<number, number>();
  const offsetAt = (ms: number): number => {
    const step = Math.floor(ms / STEP_MS);
    const offset = offsets.get(step) ?? offsetMs(format.format(ms).split('GMT')[1]);
    offsets.set(step, offset);
    return offset;
  };

  let previous = -Infinity;
  return (wallMs) => {
    const before = wallMs - offsetAt(wallMs - DAY_MS);
    const after = wallMs - offsetAt(wallMs + DAY_MS);
    const possible = [before, after].filter((utc) => utc + offsetAt(utc) === wallMs);
    previous = possible.find((utc) => utc > previous) ?? possible[0] ?? before;
    return previous;
  };
}
