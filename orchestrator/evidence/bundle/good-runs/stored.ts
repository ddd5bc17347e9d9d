import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import { studyInputOf } from '../../assemble/study-input-of.ts';
import { writeText } from '../format/bundle-files.ts';
import { PATHS } from '../format/layout.ts';
import { type Analysis, chooseGoodRuns } from './choose.ts';
import { goodRunsSchema } from './schema.ts';
import { studyGoodRuns } from './study.ts';

/** What good-runs.json holds. Null where the analysis has no good runs. */
export function storedGoodRuns(dataset: Dataset, analysis: Analysis): unknown {
  const chosen = chooseGoodRuns(dataset, analysis);
  if (!chosen) return null;
  return goodRunsSchema.encode(studyGoodRuns(studyInputOf({ ...analysis, dataset }), chosen));
}

export async function writeGoodRuns(
  folder: string,
  dataset: Dataset,
  analysis: Analysis,
): Promise<void> {
  const stored = storedGoodRuns(dataset, analysis);
  if (stored) await writeText(folder, PATHS.goodRuns, JSON.stringify(stored));
}
