import type { Clock, Stretch } from '../../../schema/domain/data/clock.ts';
import { ABOUT, COUNTED, NUMBER, START, TO, UNIT } from '../assemble/time/time-patterns.ts';
import { timeOnClock } from '../assemble/time/typed-time.ts';

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const TIME_OF_DAY = String.raw`\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?`;
const ZONE = String.raw`(?:Z\b| UTC\b)`;
const WALL_TIME = `(?:${DATE}(?:[T ]${TIME_OF_DAY}${ZONE}?)?|${TIME_OF_DAY}${ZONE}?)`;
/** A bare number could be anything, so a time needs a unit, or a partner that has one. */
const TIME = `(?:${WALL_TIME}|${NUMBER} ?${UNIT}|${COUNTED} ${NUMBER})`;

const pattern = (source: string): RegExp => new RegExp(source, 'iu');
const RANGES = [
  pattern(`${START}(?<from>${TIME})${TO}(?<until>${TIME})`),
  pattern(`${START}(?<from>${NUMBER})${TO}(?<until>${NUMBER}) ?(?<unit>${UNIT})`),
  pattern(`${START}(?<unit>${COUNTED}) (?<from>${NUMBER})${TO}(?<until>${NUMBER})`),
];
const FROM = pattern(String.raw`\b(?:from|after|since|at|around) ${ABOUT}(?<time>${TIME})`);
const UNTIL = pattern(String.raw`\b(?:until|till|before|up to|the first) ${ABOUT}(?<time>${TIME})`);
const ON_DAY = pattern(String.raw`\bon (?<day>${DATE})`);

/** The stretch that a sentence names, as "between 30 and 40 h" or "after 09:22" does. */
export function stretchInText(written: string, clock: Clock): Partial<Stretch> {
  const text = written.replaceAll(/\s+/g, ' ');
  const range = RANGES.map((one) => one.exec(text)?.groups).find(Boolean);
  const [start, end] = range
    ? [range.from, range.until].map((time) => `${time} ${range.unit ?? ''}`.trim())
    : [FROM, UNTIL].map((one) => one.exec(text)?.groups?.time);
  const day = ON_DAY.exec(text)?.groups?.day;
  const noon = day ? timeOnClock(clock, `${day} 12:00`) : null;
  // In "from 09:22 to 09:40 UTC" the zone holds for both.
  const zone = end?.endsWith(' UTC') && /:\d\d$/.test(start ?? '') ? ' UTC' : '';
  const from = start ? timeOnClock(clock, start + zone, noon ?? undefined) : null;
  const until = end ? timeOnClock(clock, end, from ?? noon ?? undefined) : null;
  if (from !== null && until !== null) return from <= until ? { from, until } : {};
  if (range) return {};
  return { ...(from !== null && { from }), ...(until !== null && { until }) };
}
