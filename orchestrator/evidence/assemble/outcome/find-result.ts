import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import type { Signal } from '../../../../schema/domain/data/dataset.ts';
import { saysFail, saysPass, soundsBad, soundsGood } from '../../study/roles/vocabulary.ts';
import { badConditions } from '../bad-conditions.ts';
import { plainHeader, wordsOf } from '../columns.ts';
import { findTarget, type Target } from '../find-target.ts';
import { DRIVES } from '../question-words.ts';
import { judgesRuns } from '../verdict-columns.ts';

/** The signal that says whether an item is in a table of passes or of failures. */
export const FILED_RESULT = 'filed result';
const STEM = 4;

/** The column that says how each run turned out: the target, that of `--bad`, what the question is about, or the only verdict. */
export function findResult(signals: readonly Signal[], settings: AnalysisSettings): Target | null {
  const { target, question = '' } = settings;
  if (target !== undefined) return findTarget(signals, settings);
  const [bad] = badConditions(signals, settings);
  if (bad) return { signal: bad.signal, chosenBy: 'user' };

  const filed = signals.filter(({ name }) => name === FILED_RESULT);
  const [verdict] = soundsBad(question) ? [...filed, ...verdictsAskedOf(signals, settings)] : [];
  if (verdict) return { signal: verdict, chosenBy: 'question' };
  const driven = question.split(DRIVES)[1];
  const asWhy =
    driven === undefined ? null : findTarget(signals, { ...settings, question: `why ${driven}` });
  return (
    asWhy ??
    categoryIn(driven, signals) ??
    findTarget(signals, settings) ??
    onlyVerdict(filed.length > 0 ? filed : signals, settings)
  );
}

/** A category is no target in other questions, but may be what is driven: "What drives the grade?" */
function categoryIn(driven: string | undefined, signals: readonly Signal[]): Target | null {
  const words = wordsOf(driven ?? '').filter((word) => word !== 'the');
  const signal = signals.find(
    ({ kind, name }) =>
      kind === 'categorical' &&
      words.length > 0 &&
      plainHeader({ header: name }) === words.join(' '),
  );
  return signal ? { signal, chosenBy: 'question' } : null;
}

function onlyVerdict(signals: readonly Signal[], settings: AnalysisSettings): Target | null {
  const verdicts = signals.filter(
    ({ scope, levels }) => scope === 'perRun' && levels.some(saysPass) && levels.some(saysFail),
  );
  const [signal, second] = likeliest(verdicts, signals, settings);
  return signal && !second ? { signal, chosenBy: 'data' } : null;
}

/** Those that judge the runs. Failing that, any will do for rows, which have no course to be picked by. */
function likeliest(
  verdicts: readonly Signal[],
  signals: readonly Signal[],
  settings: AnalysisSettings,
): readonly Signal[] {
  const ofRuns = verdicts.filter((each) => each.kind === 'boolean' || judgesRuns(each, settings));
  if (ofRuns.length > 0) return ofRuns;
  return verdicts.filter((each) => signals.every(({ scope }) => scope === each.scope));
}

/** Whether a column's values, or its header, say pass or fail. */
export function isVerdict({ name, kind, levels }: Signal): boolean {
  if (kind === 'categorical' && levels.some((level) => soundsGood(level) || saysFail(level)))
    return true;
  return kind === 'boolean' ? soundsBad(name) || soundsGood(name) : soundsBad(name);
}

/** Those that the question names by header, or else by a value. None where several fit as well. */
function verdictsAskedOf(
  signals: readonly Signal[],
  settings: AnalysisSettings,
): readonly Signal[] {
  const stems = (text: string): string[] => wordsOf(text).map((word) => word.slice(0, STEM));
  const asked = new Set(stems(settings.question ?? ''));
  const isAsked = (text: string): boolean => stems(text).every((stem) => asked.has(stem));
  const verdicts = signals.filter(isVerdict);
  const choices = [
    verdicts.filter(({ name }) => isAsked(plainHeader({ header: name }))),
    verdicts.filter(({ levels }) => levels.some((level) => soundsBad(level) && isAsked(level))),
    verdicts.filter(({ name }) => wordsOf(name).some((word) => soundsBad(word) && isAsked(word))),
    likeliest(
      verdicts.filter(({ kind }) => kind !== 'numeric'),
      signals,
      settings,
    ),
  ];
  const fitting = choices.find(({ length }) => length > 0) ?? [];
  return fitting.length === 1 ? fitting : [];
}
