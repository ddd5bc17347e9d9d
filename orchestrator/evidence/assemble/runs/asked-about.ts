import { plainHeader, wordsOf } from '../columns.ts';
import { isRunWord, runIdOf } from '../names/run-id.ts';
import {
  A_MEASURE,
  A_RANGE,
  ASKS,
  CLAUSE_BREAK,
  NAMES_OTHERS,
  TROUBLE,
  UNNAMED_RUN,
} from '../question-words.ts';

/** The runs that a question complains of: B06 in "Why did batch 6 fail, when B05 was fine?" */
export function runsAskedAbout(
  question: string,
  runs: readonly string[],
  signals: readonly string[],
): string[] {
  if (A_RANGE.test(question)) return [];
  // "Why did T2 rise?" may be about a sensor, where the runs are T1 to T6.
  const ofSignals = new Set(signals.map((header) => plainHeader({ header })));
  const ids = new Map(runs.map((run) => [run, runIdOf(run)]));
  const runsCalled = (mention: string): string[] => {
    if (/\D/.test(mention) && ofSignals.has(plainHeader({ header: mention }))) return [];
    const { prefix, rest } = runIdOf(mention);
    const alike = runs.filter((run) => {
      const own = ids.get(run);
      return own?.rest === rest && (prefix === '' || own.prefix === prefix);
    });
    return alike.length === 1 ? alike : [];
  };
  const clauses = question
    .split(CLAUSE_BREAK)
    .filter(
      (clause) => TROUBLE.test(` ${wordsOf(clause).join(' ')} `) && !NAMES_OTHERS.test(clause),
    );
  const accusedIn = (clause: string): string[] => {
    const words = clause.match(/[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*%?/gu) ?? [];
    const called = mentionsIn(words).map((word) => (word === null ? [] : runsCalled(word)));
    const isNamed = called.map(({ length }) => length > 0);
    // Runs that are not in one list play different parts: "in B06 relative to B01".
    const isOneList = words
      .slice(isNamed.indexOf(true), isNamed.lastIndexOf(true))
      .every((word) => /\d|^and$/i.test(word) || isWordForRuns(word));
    return isOneList ? called.flat() : [];
  };
  const asking = clauses.filter((clause) => ASKS.test(clause));
  const asked = asking.flatMap(accusedIn);
  const isSettled = asked.length > 0 || asking.some((clause) => UNNAMED_RUN.test(clause));
  return [...new Set(isSettled ? asked : clauses.flatMap(accusedIn))];
}

function isWordForRuns(word: string): boolean {
  const lower = word.toLowerCase();
  return [lower, lower.replace(/e?s$/, ''), lower.replace(/s$/, '')].some(isRunWord);
}

/** Keeps the words with both letters and digits, and the numbers that follow a word such as "batch" or "lots". */
function mentionsIn(words: readonly string[]): (string | null)[] {
  let isInList = false;
  return words.map((word, at) => {
    if (/^\d+$/.test(word)) return isInList && !A_MEASURE.test(words[at + 1] ?? '') ? word : null;
    isInList = isWordForRuns(word) || (isInList && word.toLowerCase() === 'and');
    return /^\p{L}.*\d/u.test(word) ? word : null;
  });
}
