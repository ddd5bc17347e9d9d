import { listed } from '../../../schema/domain/common/wording.ts';
import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import type { Dataset, Run, Signal } from '../../../schema/domain/data/dataset.ts';
import { last, max, min } from '../../../schema/domain/data/statistics.ts';
import { saysFail } from '../study/roles/vocabulary.ts';
import type { PlacedData } from './assembly-steps.ts';
import { doubtAbout } from './doubt.ts';
import { findTarget } from './find-target.ts';
import type { Remarks } from './placement.ts';
import { runsAskedAbout } from './runs/asked-about.ts';
import { runsFiledAsBad } from './runs/filed-as-bad.ts';
import { areVerdicts, judgesRuns } from './verdict-columns.ts';

const NAMES_SHOWN = 10;
const COLUMNS_SHOWN = 3;

interface Hint {
  bad: readonly string[];
  because: string;
}

/** For a user who gave no flag: the runs, with those as suspects that the question or the files call bad. */
export function withImpliedSuspects(
  { dataset, stretches }: PlacedData,
  settings: AnalysisSettings,
  remarks: Remarks,
): readonly Run[] {
  const { runs, signals } = dataset;
  const open = runs.filter(({ role }) => role === 'baseline').map(({ name }) => name);
  const names = runs.map(({ name }) => name);
  const headers = signals.map(({ name }) => name);
  const hasTarget = settings.target !== undefined || findTarget(signals, settings) !== null;
  // A target chooses its own suspects.
  const verdicts = hasTarget ? [] : verdictsIn(dataset);
  const ofRuns = verdicts.filter(({ signal }) => judgesRuns(signal, settings));
  const hints: Hint[] = [
    { bad: runsAskedAbout(settings.question ?? '', names, headers), because: 'the question' },
    { bad: runsFiledAsBad(stretches), because: 'the name of the file, sheet or folder' },
    ...(new Set(ofRuns.map(({ bad }) => bad.join())).size === 1 ? ofRuns : []),
  ];
  const hint = hints
    .map(({ bad, because }) => ({ bad: open.filter((run) => bad.includes(run)), because }))
    .find(({ bad }) => bad.length > 0 && bad.length < open.length);
  const table = stretches[0]?.layout.table;
  if (!table) return runs;
  if (!hint) {
    for (const { bad, because, signal } of verdicts.slice(0, COLUMNS_SHOWN)) {
      const message = `${because} reports a failure in ${listed(bad, NAMES_SHOWN)}, but may not be the result of the runs, so it chose no suspect. If it is, give --bad "${signal.name}=${signal.levels.find(saysFail)}".`;
      remarks.doubts.push(doubtAbout(table, message));
    }
    return runs;
  }

  const message = `Took ${listed(hint.bad, NAMES_SHOWN)} for bad, going by ${hint.because}. --suspect overrides that.`;
  remarks.doubts.push(doubtAbout(table, message));
  return runs.map((run) => (hint.bad.includes(run.name) ? { ...run, role: 'suspect' } : run));
}

/** The columns that say of each run whether something passed or failed. */
function verdictsIn(dataset: Dataset): (Hint & { signal: Signal })[] {
  const { runs, signals } = dataset;
  return signals
    .filter(({ levels }) => areVerdicts(levels))
    .flatMap((signal) => {
      const { name, levels } = signal;
      const cells = runs.map((run) => dataset.series(run.name, name)?.values ?? new Float64Array());
      if (cells.some((values) => min(values) < max(values))) return [];
      const bad = runs.filter((_, at) =>
        saysFail(levels[last(cells[at] ?? new Float64Array())] ?? ''),
      );
      if (bad.length === 0) return [];
      return [{ signal, bad: bad.map((run) => run.name), because: `“${name}”` }];
    });
}
