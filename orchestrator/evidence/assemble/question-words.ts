import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import { mentionsIn } from './time/mentions.ts';

// The English words by which a question says what it is about. In another language, the flags say it.

/** A sentence without any of these describes the data, and does not say what went wrong. */
export const TROUBLE =
  / (why|low\w*|high\w*|poor\w*|bad|wors\w+|slow\w*|drop\w*|fall\w*|fell|ris\w+|rose|spik\w+|jump\w*|climb\w*|drift\w*|dip\w*|crash\w*|collaps\w+|(in|de)creas\w+|doubl\w+|halv\w+|up|down|off|short|below|above|out of|miss\w*|lost|wrong|happened|fail\w*) /;
/** What follows these words is offered as a cause. */
export const OFFERS_CAUSE =
  / (because|due to|caused by|after|since|when|suspect|blame|(is|was) it|could it be) .*/;
export const NAMED_AS_CAUSE =
  /^(\w+ )?((is|was|be|have) )?(the )?(cause|caused|reason|culprit|to blame|explain\w*) /;

/** What follows one of these is the result: "What drives scrap?" */
export const DRIVES =
  /\b(?:driv(?:es?|ing|ers? of)|affects?|influences?|determines?|explains?|causes|predicts?)\b/i;
export const ABOUT_MANY_RUNS = /\b(parts|batches|lots|wafers|runs|units|shots|orders|jobs)\b/i;
export const ABOUT_VARIATION = /\b(var(y|i[ea])|scatter|inconsisten|factor|depend|correlat)/i;
const ABOUT_A_CHANGE =
  /\b(spik|surg|jump|chang|increas|ris[ei]|rose|drop|fell|declin|dip|down\b|start|since|sudden|happen|lately|recent|today|yesterday|(this|last) (night|week|month))/i;
/** "May" is left out, as it is more often a verb. Beside a day or after "in", it is found as a date. */
const ABOUT_A_TIME =
  /\b(january|february|march|april|june|july|august|september|october|november|december|(mon|tues|wednes|thurs|fri|satur|sun)day|now|at the end|(got|gotten|getting) \w+er|wors(e|en\w*)|outage|incident|grow(th|ing))\b/i;
const ASKS_WHO =
  /\b(who|whose|whom|which (customer|client|tenant|user|region|countr|version|endpoint|segment|slice)\w*)\b/i;

export const CLAUSE_BREAK =
  /[.;?!](?:\s|$)|(?=\b(?:but|while|whereas|(?:al)?though|when|than|unlike|like|compared?|versus|vs|against|from|after|before|since|following|starting)\b)/i;
/** A clause that opens or goes on like this names what the suspects are held against. */
export const NAMES_OTHERS =
  /^(than|unlike|like|compared?|versus|vs|against|from|after|before|since|following|starting)\b|\b(good|great|be(st|tter)|succe\w+|ignor\w+|fine|ok(ay)?|normal|well|pass(ed)?|golden|reference|baseline|not|no)\b|n['’]t\b/i;
export const ASKS = /\b(why|what|how)\b/i;
/** "B01 had a high yield. Why is the last one low?" is about a run that it does not name. */
export const UNNAMED_RUN = /\b(last|latest|newest|next|others?|rest)\b/i;
/** What follows the number in "it ran 5 hours longer", which is no name. */
export const A_MEASURE =
  /^(h|hours?|min|minutes?|s|seconds?|days?|weeks?|times|percent|degrees?)$/i;
export const A_RANGE = /\d\s*(?:to|through|[–—]|\.\.)\s*\p{L}*\d/u;

/** Parts a question into what it complains of, and what it gives as background or holds that against. */
export const STATEMENT_BREAK =
  /[;?!]|\.(?= \p{Lu}|$)|(?=\b(?:but|while|whereas|(?:al)?though|than|unlike|compared?|versus|vs|relative)\b)/u;
export const HELD_AGAINST = /^(than|unlike|compared?|versus|vs|relative)\b/i;
export const SAYS_ALL_WAS_WELL =
  /(?<!(?:not|n['’]t|than|above|below|of) )\b(fine|good|ok(ay)?|normal(ly)?|well|stable|steady|healthy)\b/i;
/** "The pump tripped at 14:30. Why?" asks about the sentence before. */
export const ASKS_ONLY_WHY =
  /[.;!] (why|what (happened|went wrong|caused (it|this|that)))( (is|was) (it|this|that))?\W*$/i;
export const RECURS = /\b(every|each|always|daily|nightly)\b/i;
export const LEADS_TO_A_TIME =
  /\b(at|after|since|from|between|around|about|near|before|until|till|by|in|on|during|starting)\b[ ~]*(t ?= ?)?$/i;
export const AS_A_START = /\b(after|since|from|starting|start(ed|s)?|began|beginning|following)\b/i;
export const AS_AN_END = /(?<!(?:just|shortly|right) )\b(before|until|till|up to)( the)? $/i;
export const GOES_ON = /^ (on(wards?)?\W*$|onwards?\b)/i;

export function asksWhatDrives({ question = '' }: AnalysisSettings): boolean {
  return DRIVES.test(question);
}

export function asksAboutChange({ question = '' }: AnalysisSettings): boolean {
  return ABOUT_A_CHANGE.test(question);
}

/** Whether the question is about some of the time, so that the order of the rows matters. */
export function asksAboutSomeTime(settings: AnalysisSettings): boolean {
  const { question = '' } = settings;
  const isDated = mentionsIn(question).some(({ kind }) => kind !== 'amount');
  return asksAboutChange(settings) || ABOUT_A_TIME.test(question) || isDated;
}

export function asksWho({ question = '' }: AnalysisSettings): boolean {
  return ASKS_WHO.test(question);
}
