import type { Signal } from '../../../../schema/domain/data/dataset.ts';
import { mean } from '../../../../schema/domain/data/statistics.ts';

// What headers and values mean in any trade. They only ever settle what the numbers leave open.

const word = (choices: string): RegExp => new RegExp(`(?<![a-z])(${choices})(?![a-z])`, 'i');

const BAD = word(
  'fail(s|ed|ing|ures?)?|nok|ng|bad|reject(s|ed)?|scrap(s|ped)?|defect(s|ive)?|faulty|rework(ed)?|errors?|broken|not[ _-]?(ok|good|passed)|no[ _-]?go|non[ _-]?conforming|out[ _]of[ _]spec',
);
const GOOD = word('pass(es|ed)?|ok(ay)?|good|accept(ed)?|success(ful)?|conforming|in[ _]spec|go');
/** Whole values that would mean something else as a word among others. */
const PASS_MARK =
  /^(p|i\.? ?o\.?|gut|none|-|(no|without)[ _-](failure|defect|fault|error|damage)s?)$/i;
const FAIL_MARK = /^(f|n\.? ?i\.? ?o\.?|ko|ausschuss)$/i;
const TROUBLE = /^(fault(ed)?|alarm|trip(ped)?|abort(ed)?|e[ _-]?stop|crash(ed)?|critical)$/i;
const NO_VERDICT =
  /^(pending|unknown|untested|skipped|cancell?ed|running|queued|open|tbd|\?+|in[ _-]progress|not[ _-](yet[ _-])?(tested|inspected|run|checked|measured))$/i;
const MORE_IS_BETTER = word(
  'yield|quality|strength|tit(re|er)|purity|efficiency|throughput|score|conversion|viability|life(time)?|accuracy',
);
const VERDICT = word('verdict|disposition|outcome|result|yield|complaints?|retests?|repairs?');
const SETTING = word(
  'set(ting|point)?|sp|lot|operator|vessel|reactor|machine|line|site|supplier|vendor|shift|tool|cavity|chamber|recipe|material',
);

const SAYS_LOW = word('low(er)?|poor(er)?|drop\\w*|fall\\w*|fell|below|short|weak(er)?|less');
const SAYS_HIGH = word('high(er)?|ris\\w+|rose|above|long(er)?|slow(er)?|more|excess\\w*');

function spaced(text: string): string {
  return text.replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
}

export function soundsBad(text: string): boolean {
  return BAD.test(spaced(text));
}

export function soundsGood(text: string): boolean {
  return GOOD.test(spaced(text).replace(BAD, ''));
}

/** Whether a cell says that its run passed. */
export function saysPass(value: string): boolean {
  return PASS_MARK.test(value) || soundsGood(value);
}

export function saysFail(value: string): boolean {
  return FAIL_MARK.test(value) || (soundsBad(value) && !PASS_MARK.test(value));
}

/** Whether a cell says in words that a run failed, or that a machine is in trouble. */
export function saysTrouble(value: string): boolean {
  return TROUBLE.test(value) || (soundsBad(value) && !PASS_MARK.test(value));
}

/** Whether a cell says that its run has no result, or none yet. */
export function saysNoVerdict(value: string): boolean {
  return NO_VERDICT.test(value);
}

export function soundsLikeResult(header: string): boolean {
  return soundsBad(header.replace(/errors?/i, '')) || VERDICT.test(spaced(header));
}

export function soundsLikeSetting(header: string): boolean {
  return SETTING.test(spaced(header)) && !soundsLikeResult(header);
}

/** 1 where more of a result is worse, -1 where less is, and null where neither the question nor the header says. */
export function statedWay(header: string, question: string): 1 | -1 | null {
  if (SAYS_LOW.test(question) !== SAYS_HIGH.test(question)) return SAYS_LOW.test(question) ? -1 : 1;
  if (soundsBad(header)) return 1;
  return MORE_IS_BETTER.test(spaced(header)) ? -1 : null;
}

/** The values of a result that mean failure: by what they say, or else the rarer of two. Null if that is unclear. */
export function failingValues(signal: Signal, values: Float64Array): number[] | null {
  const distinct = [...new Set(values)]
    .filter((value) => !Number.isNaN(value))
    .sort((a, b) => a - b);
  const saying = (test: (text: string) => boolean): number[] =>
    distinct.filter((value) => test(signal.levels[value] ?? ''));
  const [good, bad] = [saying(saysPass), saying(saysFail)];
  if (good.length > 0 && good.length < distinct.length)
    return distinct.filter((value) => !good.includes(value));
  if (bad.length > 0 && bad.length < distinct.length) return bad;
  if (distinct.length !== 2) return null;

  const [low = NaN, high = NaN] = distinct;
  const isFlag = signal.kind !== 'categorical' && low <= 0 && high === 1;
  if (isFlag && soundsBad(signal.name) !== soundsGood(signal.name))
    return [soundsBad(signal.name) ? high : low];
  return [mean(values) > (low + high) / 2 ? low : high];
}
