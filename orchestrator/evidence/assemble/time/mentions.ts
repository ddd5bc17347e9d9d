import { ZONE_HOURS } from '../../read/values/zone-abbreviations.ts';
import { COUNTED, NUMBER, START, TO, UNIT } from './time-patterns.ts';

/** A day or a month, a time of day, or an amount of time, as a sentence writes it. */
export interface Mention {
  kind: 'day' | 'clock' | 'amount';
  text: string;
  start: number;
  end: number;
}

const MONTH = String.raw`(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`;
const WEEKDAY = String.raw`(?:mon|tues|wednes|thurs|fri|satur|sun)day\b`;
const NTH = String.raw`\d\d?(?:st|nd|rd|th)?\b(?![:.,]\d)`;
const YEAR = String.raw`(?:,? (?:19|20)\d\d\b)?`;
const DATES = [
  String.raw`\d{4}-\d\d(?:-\d\d)?(?!\d)`,
  String.raw`\d\d?[/.]\d\d?[/.](?:\d\d){1,2}\b`,
  `${NTH}(?: of)? ${MONTH}${YEAR}`,
  `${MONTH} (?:the )?${NTH}${YEAR}`,
  // Before a noun, as in "the 3rd pump", it is no day.
  String.raw`(?<=\bthe )\d\d?(?:st|nd|rd|th)\b(?! (?!(?:at|and|to|from|after|between|around)\b)\p{L})`,
];
const DAY = String.raw`(?:${WEEKDAY},? (?:the )?)?(?:${DATES.join('|')})|${WEEKDAY}|(?<=\b(?:in|during|since|from|after|before|until|between|and|to|of) )${MONTH}${YEAR}`;
const HALF = String.raw` ?[ap]\.?m\b`;
/** With those that cannot be placed, so that their times are not taken for the table's own. */
const ZONES = [...ZONE_HOURS.keys(), 'CST', 'IST', 'ET', 'CT', 'PT'];
const ZONE = String.raw`(?: ?(?:Z|${ZONES.join('|')})\b(?:[+-]\d\d?(?::\d\d)?)?|(?<=T[\d:]+)[+-]\d\d:\d\d)?`;
const CLOCK = String.raw`(?:\d\d?:\d\d(?::\d\d)?(?:${HALF})?|\d\d?(?:\.\d\d)?${HALF}|noon\b|midnight\b)${ZONE}`;
const AMOUNT = String.raw`${START}(?:${NUMBER} ?${UNIT}|${COUNTED} ${NUMBER})`;
const MENTION = new RegExp(
  String.raw`(?:(?<![\p{L}\d.:/]|\p{L}-)|(?<=\dT))(?:(?<day>${DAY})|(?<clock>${CLOCK})|(?<amount>${AMOUNT}))`,
  'giu',
);

const sharing = (number: string, suffix: string): RegExp =>
  new RegExp(
    String.raw`(?<![\p{L}\d.:/-])(${number})(${TO})((?:the )?${number})(${suffix})`,
    'giu',
  );
const SHARED_UNIT = sharing(NUMBER, ` ?${UNIT}`);
const SHARED_MONTH = sharing(NTH, ` (?:of )?${MONTH}`);
const SHARED_HALF = sharing(String.raw`\d\d?(?::\d\d)?`, HALF);
const SHARED_PREFIX = new RegExp(
  String.raw`\b(${MONTH}|${COUNTED}) (${NTH}|${NUMBER})(${TO})(${NUMBER}(?:st|nd|rd|th)?)\b(?!:| ${MONTH})`,
  'giu',
);

/** With both ends of each range written in full: "12–14 March" gives "12 March to 14 March". */
export function withWholeRanges(text: string): string {
  const joined = (link: string): string => (/\p{L}/u.test(link) ? link : ' to ');
  const withSuffix = (
    _: string,
    from: string,
    link: string,
    until: string,
    suffix: string,
  ): string => `${from}${suffix}${joined(link)}${until}${suffix}`;
  return text
    .replaceAll(/\s+/g, ' ')
    .replaceAll(
      SHARED_PREFIX,
      (_, prefix: string, from: string, link: string, until: string) =>
        `${prefix} ${from}${joined(link)}${prefix} ${until}`,
    )
    .replaceAll(SHARED_UNIT, withSuffix)
    .replaceAll(SHARED_MONTH, withSuffix)
    .replaceAll(SHARED_HALF, (all, from: string, link: string, until: string, half: string) => {
      // "11 to 1 pm" starts in the morning.
      const isSameHalf = Number.parseInt(from, 10) % 12 <= Number.parseInt(until, 10) % 12;
      return withSuffix(
        all,
        isSameHalf ? from + half : from + (/p/i.test(half) ? ' am' : ' pm'),
        link,
        until + half,
        '',
      );
    })
    .replaceAll(/(?<=\d[ap]m|\d [ap]m)-(?=\d)/gi, ' to ');
}

export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(MENTION)].map(({ 0: found, index: start, groups = {} }) => ({
    kind: groups.day ? 'day' : groups.clock ? 'clock' : 'amount',
    // In small letters these zones are words.
    text: found.replace(/ [Ww]es?t$/, ''),
    start,
    end: start + found.length,
  }));
}
