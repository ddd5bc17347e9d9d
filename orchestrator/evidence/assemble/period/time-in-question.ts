import { wordsOf } from '../columns.ts';
import {
  AS_A_START,
  AS_AN_END,
  ASKS,
  ASKS_ONLY_WHY,
  GOES_ON,
  HELD_AGAINST,
  LEADS_TO_A_TIME,
  RECURS,
  SAYS_ALL_WAS_WELL,
  STATEMENT_BREAK,
  TROUBLE,
} from '../question-words.ts';
import { type Mention, mentionsIn, withWholeRanges } from '../time/mentions.ts';
import type { Moment } from '../time/moments.ts';
import { TO } from '../time/time-patterns.ts';

/** When a question says that the trouble was. */
export interface TimeInQuestion {
  /** As it was written. */
  text: string;
  /** Null where the words leave open which time is meant, or how. */
  meaning: { is: 'at' | 'from' | 'until'; moment: Moment; end?: Moment } | null;
}

const ENDS_WITH_TO = new RegExp(`${TO}(?:the )?$`, 'i');

/** Null where it names none, or only as background. `counts` picks the mentions that the clock could place. */
export function timeInQuestion(
  question: string,
  counts: (mention: Mention) => boolean,
): TimeInQuestion | null {
  const whole = withWholeRanges(question);
  const statements = whole.split(STATEMENT_BREAK).map((text) => ` ${text.trim()}`);
  const said = statements.flatMap((text, at) => {
    const mentions = mentionsIn(text).filter(counts);
    const isTime = mentions.some((mention) => isMeantAsTime(mention, text));
    if (!isTime || HELD_AGAINST.test(text.trim())) return [];
    const isAskedAbout =
      ASKS_ONLY_WHY.test(whole) && at === statements.findLastIndex((each) => ASKS.test(each)) - 1;
    return timeInStatement(text, mentions, isAskedAbout) ?? [];
  });
  const [only, second] = said;
  if (!second) return only ?? null;
  return { text: said.map(({ text }) => text).join('” and “'), meaning: null };
}

/** In figures alone it may be a lot, a version or a ratio, as in "the 1:10 dilution". */
function isMeantAsTime({ kind, text, start }: Mention, statement: string): boolean {
  if (kind !== 'amount' && /\p{L}/u.test(text)) return true;
  const lead = statement.slice(0, start);
  return (
    LEADS_TO_A_TIME.test(lead) || (kind !== 'amount' && /\bthe $/i.test(lead) && /^\d\d/.test(text))
  );
}

function timeInStatement(
  statement: string,
  mentions: readonly Mention[],
  isAskedAbout: boolean,
): TimeInQuestion | null {
  const [start, end] = [mentions[0]?.start, mentions.at(-1)?.end];
  const [lead, text] = [statement.slice(0, start), statement.slice(start, end)];
  const isEnd = AS_AN_END.test(lead);
  const wasWell = SAYS_ALL_WAS_WELL.test(lead);
  const complains = ASKS.test(statement) || TROUBLE.test(` ${wordsOf(statement).join(' ')} `);
  // "It was fine until 14:30" says when the trouble began, and "It was fine on Monday" does not.
  if (wasWell ? !isEnd : !complains && !isAskedAbout) return null;

  const moments = momentsOf(statement, mentions);
  const [moment, last] = moments ?? [];
  const unclear = { text, meaning: null };
  if (!moment || RECURS.test(statement)) return unclear;
  const meaning = (is: 'at' | 'from' | 'until'): TimeInQuestion => ({
    text,
    meaning: { is, moment, end: last },
  });
  if (last) return isEnd ? unclear : meaning('at');
  if (isEnd && wasWell) return meaning('from');
  // "It held 5 bar until 14:30, and then fell" could as well be about what came after.
  if (isEnd)
    return ASKS.test(lead) && !/\p{L}/u.test(statement.slice(end)) ? meaning('until') : unclear;
  if (/\b(before|until|till|by)\b/i.test(lead.replace(/(just|shortly|right) before $/i, '')))
    return unclear;
  return meaning(
    AS_A_START.test(lead + text) || GOES_ON.test(statement.slice(end)) ? 'from' : 'at',
  );
}

/** One moment, or the two ends of a range. Null for any other list of times. */
function momentsOf(statement: string, mentions: readonly Mention[]): Moment[] | null {
  const ends: Moment[] = [{}];
  for (const [at, { kind, text, start }] of mentions.entries()) {
    const gap = statement.slice(mentions[at - 1]?.end, start);
    if (at > 0 && ENDS_WITH_TO.exec(gap)?.index === 0) {
      // "On Monday and Thursday" names two days, and no range.
      if (/\band\b/i.test(gap) && !/\bbetween\b/i.test(statement.slice(0, start))) return null;
      ends.push({});
    } else if (at > 0 && kind === mentions[at - 1]?.kind) return null;
    const own = ends.at(-1);
    if (!own || own[kind] !== undefined) return null;
    own[kind] = text;
  }
  const [first, last, third] = ends;
  if (!first || third) return null;
  // In "from 10:00 to 11:00 on 12 March" the day holds for both.
  if (last?.day && last.clock && first.clock && !first.day)
    return [{ ...first, day: last.day }, last];
  return ends;
}
