import type { AnalysisSummary } from '../../../schema/domain/analysis-summary.ts';
import type { Comparison } from '../../../schema/domain/comparison.ts';
import type { Dataset } from '../../../schema/domain/dataset.ts';
import type { FactTable } from '../../../schema/domain/fact.ts';
import type { Recipe } from '../../../schema/domain/recipe.ts';
import type { CellOrigin, CellRange, Passage } from '../../../schema/domain/table.ts';

/** An opened bundle: everything that a debate may know about the user's files. */
export interface Bundle {
  folder: string;
  /** The hash of its manifest, which covers every file in it. */
  hash: string;
  summary: AnalysisSummary;
  dataset: Dataset;
  comparison: Comparison;
  facts: FactTable;
  passages: readonly Passage[];
  /** The cells that a recipe reads, and the first few as written. `facts` resolves its references. */
  trace(recipe: Recipe, facts: FactTable): Promise<{ cells: CellRange[]; sample: CellOrigin[] }>;
}
