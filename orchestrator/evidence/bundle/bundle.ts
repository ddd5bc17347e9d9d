import type { AnalysisSettings } from '../../../schema/domain/analysis-settings.ts';
import type { AnalysisSummary } from '../../../schema/domain/analysis-summary.ts';
import type { Comparison } from '../../../schema/domain/comparison.ts';
import type { Dataset } from '../../../schema/domain/dataset.ts';
import type { FactTable, Tier } from '../../../schema/domain/fact.ts';
import type { Recipe } from '../../../schema/domain/recipe.ts';
import type { CellOrigin, CellRange, Passage } from '../../../schema/domain/table.ts';

/** An opened bundle: everything that a debate may know about the user's files. */
export interface Bundle {
  folder: string;
  /** The hash of its manifest, which covers every file in it. */
  hash: string;
  /** Every file in it but the manifest, as a path from `folder`. */
  files: readonly string[];
  /** What it was made with, corrections and their authors included. */
  settings: AnalysisSettings;
  summary: AnalysisSummary;
  dataset: Dataset;
  comparison: Comparison;
  facts: FactTable;
  /** Each tier's short report: Markdown that cites facts as `[F12]`. */
  reports: Record<Tier, string>;
  passages: readonly Passage[];
  /**
   * The cells that a recipe reads, and the first few as written. `facts` resolves its references.
   * Traces that are asked for together parse each file once.
   */
  trace(recipe: Recipe, facts: FactTable): Promise<{ cells: CellRange[]; sample: CellOrigin[] }>;
}
