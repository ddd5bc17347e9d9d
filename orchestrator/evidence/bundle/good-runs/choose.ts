import { hash } from 'node:crypto';
import { type Dataset, runsWithRole } from '../../../../schema/domain/data/dataset.ts';
import type { Bundle } from '../bundle.ts';

/** Enough to set the bar, which the oddest 5% of the good runs may pass. More would only slow analysis. */
export const MOST_STUDIED = 40;
const MOST_WITNESSES = 8;

export type Analysis = Pick<Bundle, 'settings' | 'summary' | 'comparison'>;

export interface ChosenRuns {
  /** The good runs to study. */
  good: string[];
  /** How many good runs there are. */
  total: number;
  /** Beside a lone good run, the suspects, which show what is common to all runs. */
  witnesses: string[];
}

/** Which of an analysis's runs later ones are held against. Null if it has none. */
export function chooseGoodRuns(
  outline: Pick<Dataset, 'runs' | 'signals'>,
  { settings, summary, comparison }: Analysis,
): ChosenRuns | null {
  if (comparison.study !== 'runs' || settings.after !== undefined) return null;
  // Analysis always picks a suspect. One that nobody accused, and that it cleared, is a good run.
  const isCleared = summary.suspectChosenBy === 'mostUnusual' && comparison.verdict !== 'abnormal';
  const areSuspectsGood = settings.areAllGood ?? isCleared;
  const all = outline.runs
    .filter(({ role }) => role === 'baseline' || (role === 'suspect' && areSuspectsGood))
    .map(({ name }) => name);
  if (all.length === 0) return null;
  const isLone = all.length === 1 && !areSuspectsGood;
  return {
    good: outline.signals.some(({ scope }) => scope === 'timeCourse') ? sampleOf(all) : all,
    total: all.length,
    witnesses: isLone ? runsWithRole(outline, 'suspect').slice(0, MOST_WITNESSES) : [],
  };
}

/** By a hash of their names, since every second run may be from the same line or shift. */
function sampleOf(runs: readonly string[]): string[] {
  const drawn = runs.map((run) => ({ run, lot: hash('sha256', run) }));
  const first = drawn.toSorted((a, b) => (a.lot < b.lot ? -1 : 1)).slice(0, MOST_STUDIED);
  return drawn.filter((one) => first.includes(one)).map(({ run }) => run);
}
