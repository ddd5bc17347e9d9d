import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import type { Table } from '../read/parsed-file.ts';
import { assemblers } from './assemblers.ts';
import type { Assembly } from './assembly.ts';
import { chooseStudy } from './choose-study.ts';
import { withLogSignals } from './logs/log-layouts.ts';
import { withYears } from './logs/year.ts';
import { withFiledItems } from './outcome/filed-items.ts';
import type { UnreadableFile } from './runs/roles.ts';
import { withoutSetAside } from './set-aside.ts';
import { assertNoGuessMatters } from './triage/guesses.ts';
import { triage } from './triage/triage.ts';

/** Chooses the study and makes its data set. Throws an `InputError` when there is nothing to compare. */
export function assemble(
  tables: readonly Table[],
  settings: AnalysisSettings,
  unreadable: readonly UnreadableFile[] = [],
  /** Analysis 1 kept logs as events, and went on after any guess. Its bundles are checked that way. */
  { isAnalysis1 = false } = {},
): Assembly {
  const asRead = withYears(triage(tables, settings), settings);
  const layouts = isAnalysis1 ? asRead : withFiledItems(withLogSignals(asRead, settings), settings);
  const input = { tables, layouts, settings, unreadable };
  if (!isAnalysis1) assertNoGuessMatters(layouts, settings);
  const study = chooseStudy(input);
  return withoutSetAside({ study, ...assemblers[study].assemble(input) }, settings);
}
