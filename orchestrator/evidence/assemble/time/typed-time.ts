import type { Clock } from '../../../../schema/domain/data/clock.ts';
import { isWallClock, unitMs, wallTime } from '../../../../schema/domain/data/wall-time.ts';
import { DAY_MS, epochMilliseconds, parseDate, timeOfDay } from '../../read/values/dates.ts';
import { wallClockToUtc } from '../../read/values/time-zone.ts';
import { withoutFloatNoise } from './clock-unit.ts';

const UNITS: [spelling: RegExp, unit: string][] = [
  [/^(?:ms|milliseconds?)$/i, 'ms'],
  [/^(?:s|secs?|seconds?)$/i, 's'],
  [/^(?:mins?|minutes?)$/i, 'min'],
  [/^(?:h|hrs?|hours?)$/i, 'h'],
  [/^(?:d|days?)$/i, 'd'],
  [/^rows?$/i, 'row'],
];

const AMOUNT = /^(?<before>\p{L}+)?\s*(?<amount>-?\d+(?:[.,]\d+)?)\s*(?<after>\p{L}+)?$/u;
const TIME_OF_DAY =
  /^(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d))?\s*(?:(?<half>[ap])m)?\s*(?<utc>UTC|Z)?$/i;

/**
 * Where a time that a person typed lies on the clock: "32.5", "90 min", "hour 30", "09:22" or a
 * date. A time of day is put on the day that brings it nearest to `near`. Null if it cannot be read.
 */
export function timeOnClock(
  clock: Clock,
  typed: string,
  near = clock.recording?.stretch.from ?? 0,
): number | null {
  const text = typed.trim();
  const time = isWallClock(clock) ? onWallClock(clock, text, near) : amountOf(clock, text);
  return Number.isFinite(time) ? withoutFloatNoise(time) : null;
}

function amountOf(clock: Clock, text: string): number {
  const { before, amount = '', after } = AMOUNT.exec(text)?.groups ?? {};
  // "1,200" is a count of rows or seconds, and "1,5" one and a half.
  const value = Number.parseFloat(amount.replace(/,(?=\d{3}$)/, '').replace(',', '.'));
  const written = after ?? before;
  if (written === undefined) return value;
  const unit = UNITS.find(([spelling]) => spelling.test(written))?.[1] ?? written;
  return unit === clock.unit ? value : (value * unitMs({ unit })) / unitMs(clock);
}

function onWallClock(clock: Clock, text: string, near: number): number {
  const { origin } = clock;
  const parts = TIME_OF_DAY.exec(text)?.groups;
  if (parts) {
    const offset = parts.utc ? 0 : (wallTime(clock, near)?.offsetMs ?? 0);
    const sinceZero = (timeOfDay(parts) ?? NaN) - offset - (origin?.epochMs ?? 0);
    const days = Math.round((near * unitMs(clock) - sinceZero) / DAY_MS);
    return (sinceZero + days * DAY_MS) / unitMs(clock);
  }
  return origin ? (instantOf(text, origin.zone) - origin.epochMs) / unitMs(clock) : NaN;
}

function instantOf(text: string, zone: string): number {
  const sinceEpoch = epochMilliseconds(Number(text));
  if (sinceEpoch !== null) return sinceEpoch;
  const date = parseDate(text, 'dmy');
  if (!date || date.ambiguous) return NaN;
  return date.zoned ? date.ms : wallClockToUtc(zone)(date.ms);
}
