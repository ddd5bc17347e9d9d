import { InputError } from '../../../schema/domain/common/input-error.ts';
import { listed } from '../../../schema/domain/common/wording.ts';
import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import type { Signal } from '../../../schema/domain/data/dataset.ts';
import type { TargetChange } from '../../../schema/domain/diagnosis/analysis-summary.ts';
import { plainHeader, wordsOf } from './columns.ts';
import { folded } from './names/run-id.ts';
import { NAMED_AS_CAUSE, OFFERS_CAUSE, TROUBLE } from './question-words.ts';

export interface Target {
  signal: Signal;
  chosenBy: TargetChange['chosenBy'];
}

const CHOICES_SHOWN = 40;
/** "Final titre" is what a question calls the titre. */
const QUALIFIERS = /^(final|harvest|total|mean|average|avg) | (final|total|mean|average|avg)$/g;

/** The signal that went wrong: the one that the user gave, or else the one that the question names. */
export function findTarget(
  signals: readonly Signal[],
  { target, question }: AnalysisSettings,
): Target | null {
  if (target !== undefined)
    return { signal: signalCalled(target, signals, `--target ${target}`), chosenBy: 'user' };
  const signal = question === undefined ? undefined : namedAsTrouble(question, signals);
  return signal ? { signal, chosenBy: 'question' } : null;
}

/** Words with a space at each end, and with "titer" and "titres" alike. */
function phrase(text: string): string {
  const stems = wordsOf(text).map((word) =>
    word.replace(/(?<=\w{3})s$/, '').replace(/(?<=\wt)er$/, 're'),
  );
  return ` ${stems.join(' ')} `;
}

function shortName({ name }: Signal): string {
  return phrase(plainHeader({ header: name }).replaceAll(QUALIFIERS, ''));
}

/** The one signal that the user means. `source` begins an error, and says where they typed it. */
export function signalCalled(typed: string, signals: readonly Signal[], source: string): Signal {
  const tests: ((signal: Signal) => boolean)[] = [
    ({ name }) => name === typed,
    ({ name }) => folded(name) === folded(typed),
    ({ name }) => phrase(plainHeader({ header: name })) === phrase(plainHeader({ header: typed })),
    ({ name }) => phrase(name).includes(phrase(typed)),
  ];
  const found = tests.map((test) => signals.filter(test)).find(({ length }) => length > 0) ?? [];
  const [signal, second] = found;
  if (signal && !second) return signal;
  const choices = listed(
    (signal ? found : signals).map(({ name }) => `“${name}”`),
    CHOICES_SHOWN,
  );
  throw new InputError(
    signal
      ? `${source} fits several signals: ${choices}. Name one of them.`
      : `${source}: there is no such signal. The signals are ${choices}.`,
  );
}

/** A target is never ranked as a cause, so in any doubt the question names none. */
function namedAsTrouble(question: string, signals: readonly Signal[]): Signal | undefined {
  const complaints = question
    .split(/[.?!;](?:\s|$)/)
    .map((sentence) => ` ${wordsOf(sentence).join(' ')} `.replace(OFFERS_CAUSE, ' '))
    .filter((sentence) => TROUBLE.test(sentence))
    .map(phrase);
  const isComplainedOf = (name: string): boolean =>
    complaints.some((sentence) => {
      const [, following] = sentence.split(name);
      return following !== undefined && !NAMED_AS_CAUSE.test(following);
    });
  const named = signals.filter(
    (signal) =>
      signal.kind !== 'categorical' &&
      isDistinctive(signal, question) &&
      isComplainedOf(shortName(signal)),
  );
  // "error rate" is named, and "rate" only as a part of it.
  const whole = named.filter(
    (a) => !named.some((b) => shortName(b) !== shortName(a) && shortName(b).includes(shortName(a))),
  );
  if (new Set(whole.map(shortName)).size !== 1) return undefined;
  const perRun = whole.filter(({ scope }) => scope === 'perRun');
  const [signal, second] = perRun.length > 0 ? perRun : whole;
  return second ? undefined : signal;
}

/** "DO" and "A" are signals only where the question writes them just so. */
function isDistinctive(signal: Signal, question: string): boolean {
  const name = shortName(signal).trim();
  if (name.length > 2)
    return !TROUBLE.test(` ${name} `) && !/^(run|batch|time|value|data)$/.test(name);
  const [written = ''] = signal.name.split(/[^\p{L}\p{N}]/u);
  return name.length === 2 && question.split(/[^\p{L}\p{N}]/u).includes(written);
}
