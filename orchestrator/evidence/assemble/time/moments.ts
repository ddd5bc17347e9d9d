import type { Clock, Stretch } from '../../../../schema/domain/data/clock.ts';
import { unitMs, wallTime } from '../../../../schema/domain/data/wall-time.ts';
import { DAY_MS, parseDate } from '../../read/values/dates.ts';
import { timeOnClock } from './typed-time.ts';

/** What a sentence says of one moment. A day is "12 March", "Tuesday" or a whole month. */
export interface Moment {
  day?: string;
  clock?: string;
  amount?: string;
}

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
/** Such as the weekday in "Thursday, the 12th of March", which the date makes needless. */
const FILLERS = /^\p{L}+day,? |\b(the|of) |(?<=\d)(st|nd|rd|th)\b|,/giu;

/** Every place that the moment could have on the days that `around` touches. A day has a length, and a time none. */
export function placesOf(moment: Moment, clock: Clock, around: Stretch): Stretch[] {
  const at = (time: number | null): Stretch[] =>
    time === null ? [] : [{ from: time, until: time }];
  if (moment.amount !== undefined) return at(timeOnClock(clock, moment.amount));
  const time = moment.clock && plainTime(moment.clock);
  const dayLength = DAY_MS / unitMs(clock);
  if (!clock.origin) {
    const first = time ? timeOnClock(clock, time, dayLength / 2) : null;
    const length = Math.floor(around.until / dayLength) + 1;
    return Array.from({ length }, (_, day) =>
      at(first === null ? null : first + day * dayLength),
    ).flat();
  }

  const days = daysIn(clock, around).filter(
    (day) => moment.day === undefined || isCalled(day, moment.day),
  );
  if (time) return days.flatMap((day) => at(timeOnClock(clock, `${iso(day)} ${time}`)));
  const midnight = (day: number): number => timeOnClock(clock, `${iso(day)} 00:00`) ?? NaN;
  const named = new Set(days);
  const lasts = days.filter((day) => !named.has(day + DAY_MS));
  return days
    .filter((day) => !named.has(day - DAY_MS))
    .map((day, place) => ({
      from: midnight(day),
      // A sample at midnight belongs to the next day.
      until: midnight((lasts[place] ?? day) + DAY_MS) - 1 / unitMs(clock),
    }));
}

/** "2:00 pm" for "2pm". */
function plainTime(text: string): string {
  return text
    .replace(/^noon/i, '12:00')
    .replace(/^midnight/i, '00:00')
    .replace(
      /^(\d+)(?:[.:](\d\d))? ?([ap])\.?m/i,
      (_, hour: string, minute = '00', half: string) => `${hour}:${minute} ${half}m`,
    );
}

/** Each day of the calendar, as its midnight in UTC. */
function daysIn(clock: Clock, { from, until }: Stretch): number[] {
  const [first = NaN, last = NaN] = [from, until].map((time) =>
    Date.parse(wallTime(clock, time)?.date ?? ''),
  );
  return Array.from({ length: (last - first) / DAY_MS + 1 }, (_, day) => first + day * DAY_MS);
}

function iso(day: number): string {
  return new Date(day).toISOString().slice(0, 10);
}

/** What the text leaves out is filled in from the day itself, so "12 March" is that of any year. */
function isCalled(day: number, written: string): boolean {
  const date = new Date(day);
  if (/^\p{L}+day$/iu.test(written))
    return written.toLowerCase().startsWith(WEEKDAYS[date.getUTCDay()] ?? '');
  const text = written.replaceAll(FILLERS, '');
  if (/^\d+$/.test(text)) return Number(text) === date.getUTCDate();
  if (/^\d{4}-\d\d/.test(text)) return iso(day).startsWith(text);
  const withDay = /^\p{L}+( \d{4})?$/u.test(text) ? `${date.getUTCDate()} ${text}` : text;
  const whole = /\d{4}|[/.]/.test(text) ? withDay : `${withDay} ${date.getUTCFullYear()}`;
  return (['dmy', 'mdy'] as const).some((order) => parseDate(whole, order)?.ms === day);
}
