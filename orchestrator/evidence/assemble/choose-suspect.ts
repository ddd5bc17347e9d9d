import type { AnalysisSettings } from '../../../schema/domain/analysis-settings.ts';
import { type Dataset, type Run, runsWithRole } from '../../../schema/domain/dataset.ts';
import { InputError } from '../../../schema/domain/input-error.ts';
import { listed } from '../../../schema/domain/wording.ts';
import { mostUnusualRun } from '../compare/compare.ts';

const RUNS_SHOWN = 10;

/** The runs with the most unusual one as the suspect, for a user who named none. */
export function withSuspect(dataset: Dataset, settings: AnalysisSettings): Run[] {
  const { runs } = dataset;
  const good = runsWithRole(dataset, 'baseline');
  const withRole = (name: string | undefined, role: Run['role']): Run[] =>
    runs.map((run) => (run.name === name ? { name, role } : run));

  // Whoever lists the good runs is asking about the others.
  const isOther = (run: Run): boolean => settings.baseline.length > 0 && run.role === 'excluded';
  const others = runs.filter(isOther).map(({ name }) => name);
  if (others.length === 1) return withRole(others[0], 'suspect');
  const all = runs.map((run): Run => (isOther(run) ? { ...run, role: 'baseline' } : run));
  const suspect = mostUnusualRun({ ...dataset, runs: all }) ?? good.at(-1);
  if (others.length === 0 || others.some((name) => name === suspect)) {
    return withRole(suspect, 'suspect');
  }
  throw new InputError(
    `The most unusual run, ${suspect}, is in the baseline. Name the bad run with --suspect: ${listed(others, RUNS_SHOWN)}.`,
  );
}
