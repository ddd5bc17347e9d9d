import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import type { Clock, Stretch } from '../../../../schema/domain/data/clock.ts';
import { isWallClock, unitMs } from '../../../../schema/domain/data/wall-time.ts';
import { formatStretch } from '../../../../schema/domain/facts/time-words.ts';
import { DAY_MS } from '../../read/values/dates.ts';
import { ZONE_HOURS } from '../../read/values/zone-abbreviations.ts';
import { doubtAbout } from '../doubt.ts';
import type { Remarks } from '../placement.ts';
import type { Mention } from '../time/mentions.ts';
import { placesOf } from '../time/moments.ts';
import { timeOnClock } from '../time/typed-time.ts';
import { samplesWithin } from './cut-recording.ts';
import type { Recording } from './recording.ts';
import { type TimeInQuestion, timeInQuestion } from './time-in-question.ts';

/** A stretch that leaves less of the recording than this is the question's setting, and not its subject. */
const LEAST_LEFT = 0.1;
/** People give a time to within this share of the recording. */
const NEAR = 0.02;
/** A range may end after the recording does. */
const MOST_DAYS_OVER = 31;

type Meaning = NonNullable<TimeInQuestion['meaning']>;

/**
 * The stretch that the question names, if it has just one place in the recording. That of a single
 * moment has no length. Either way, a remark says what became of the question's time.
 */
export function askedStretch(
  recording: Recording,
  { question = '' }: AnalysisSettings,
  remarks: Remarks,
  { needsPast = false } = {},
): Stretch | null {
  const { clock, whole, parts } = recording;
  const asked = timeInQuestion(question, (mention) => canBePlaced(mention, recording));
  const table = parts[0]?.layout.table;
  if (!asked || !table) return null;
  const unused = (why: string): null => {
    const message = `Marked no stretch by “${asked.text}” in the question: ${why}. The recording goes ${formatStretch(clock, whole)}, and --after marks a stretch of it.`;
    remarks.doubts.push(doubtAbout(table, message));
    return null;
  };
  if (!asked.meaning) return unused('it is not clear which time is meant');

  const [stretch, second] = stretchesOf(asked.meaning, recording);
  if (!stretch) return unused('no such time was found');
  if (second) return unused('that time comes more than once');
  const [before, later] = [
    Math.max(0, stretch.from - whole.from),
    Math.max(0, whole.until - stretch.until),
  ];
  if (before + (needsPast ? 0 : later) < LEAST_LEFT * (whole.until - whole.from))
    return unused('it leaves too little to compare with');
  const message = `Took the stretch from the question, going by “${asked.text}”. --after overrides that.`;
  remarks.doubts.push(doubtAbout(table, message));
  return stretch;
}

/** The stretch with as much on either side as people may be off by. */
export function around({ from, until }: Stretch, { whole }: Recording): Stretch {
  const slack = NEAR * (whole.until - whole.from);
  return { from: from - slack, until: until + slack };
}

/** Where a signal is itself a time, "after 30 s" may be one of its values. */
function canBePlaced({ kind, text }: Mention, { clock, parts }: Recording): boolean {
  if (kind === 'day') return clock.origin !== undefined;
  if (kind === 'clock') return isWallClock(clock);
  const units = parts.flatMap(({ layout }) => layout.signals.flatMap(({ unit }) => unit ?? []));
  const isTimed = units.some((unit) => unitMs({ unit }) > 0);
  return !isWallClock(clock) && !(isTimed && /^\d/.test(text)) && timeOnClock(clock, text) !== null;
}

function stretchesOf({ is, moment, end }: Meaning, recording: Recording): Stretch[] {
  const { clock, whole } = recording;
  const start = {
    ...moment,
    clock: moment.clock && moment.clock + zoneToShare(moment.clock, end?.clock),
  };
  const stretches = placesOf(start, clock, whole).flatMap((place): Stretch[] => {
    if (end) return endOf(end, place, clock, whole).map((until) => ({ from: place.from, until }));
    if (place.until < whole.from || place.from > whole.until) return [];
    if (is === 'at') return [place];
    return [
      is === 'from'
        ? { from: place.from, until: Infinity }
        : { from: -Infinity, until: place.from },
    ];
  });
  return stretches.filter((each) =>
    samplesWithin(recording, each.from === each.until ? around(each, recording) : each),
  );
}

/** In "from 09:22 to 09:40 UTC" the zone holds for both. */
function zoneToShare(start: string, end = ''): string {
  const zoneOf = (text: string): string | undefined =>
    [...ZONE_HOURS.keys()].find((zone) => text.endsWith(` ${zone}`));
  return zoneOf(start) || !zoneOf(end) ? '' : ` ${zoneOf(end)}`;
}

/** The first time that the end comes after the start. */
function endOf(end: Meaning['moment'], start: Stretch, clock: Clock, whole: Stretch): number[] {
  const day = DAY_MS / unitMs(clock);
  const isClockAlone = end.clock !== undefined && end.day === undefined;
  const span = {
    from: start.from,
    until: isClockAlone ? start.from + day : whole.until + MOST_DAYS_OVER * day,
  };
  return placesOf(end, clock, span)
    .filter(({ until }) => until > start.from)
    .slice(0, 1)
    .map(({ until }) => until);
}
