import type { Dataset } from '../../../schema/domain/dataset.ts';
import type { FactTable } from '../../../schema/domain/fact.ts';
import type { Recipe, Selection } from '../../../schema/domain/recipe.ts';
import { eventsOf, selectionsOf } from '../../../schema/domain/recipes/parts.ts';
import { indexesBetween } from '../../../schema/domain/series.ts';
import type { CellRange } from '../../../schema/domain/table.ts';
import { RATE_OF_COUNTER } from '../assemble/signals/counters.ts';
import { columnRanges, type TableCell, type TableLineage } from '../read/lineage.ts';
import type { Lineage, Stride } from './format/lineage.ts';

/** Evenly spaced cells in one column of a table. */
export interface CellRun {
  table: TableLineage;
  column: number;
  stride: Stride;
}

export interface LocatedCell extends TableCell {
  table: TableLineage;
}

type Traced = Pick<Dataset, 'runs' | 'signals' | 'series'>;

/** Past this many, scattered cells are given as the one block that they lie in. */
const MOST_SCATTERED = 50;

/** The cells behind the samples of a series from `start` up to `end`. */
export function cellsOfSamples(
  lineage: Lineage,
  dataset: Traced,
  { run, signal }: Selection,
  { start, end }: { start: number; end: number },
): CellRun[] {
  const ofSignal = lineage.series[dataset.signals.findIndex(({ name }) => name === signal)];
  const parts = ofSignal?.[dataset.runs.findIndex(({ name }) => name === run)] ?? [];
  const cells: CellRun[] = [];
  let passed = 0;
  for (const [tableIndex, column, rowList] of parts) {
    const table = lineage.tables[tableIndex];
    for (const [first, count, step] of lineage.rowLists[rowList] ?? []) {
      const [from, to] = [Math.max(start - passed, 0), Math.min(end - passed, count)];
      if (table && from < to)
        cells.push({ table, column, stride: [first + from * step, to - from, step] });
      passed += count;
    }
  }
  return cells;
}

/** The cells that a recipe reads, a list for each selection or event. */
export function cellsOfRecipe(
  lineage: Lineage,
  dataset: Traced,
  recipe: Recipe,
  facts: FactTable,
): CellRun[][] {
  const selected = selectionsOf(recipe, facts).map((selection) => {
    const series = dataset.series(selection.run, selection.signal);
    if (!series) return [];
    const { start, end } = indexesBetween(series.time, selection.from, selection.until);
    const readsOneBefore = series.derivation === RATE_OF_COUNTER;
    return cellsOfSamples(lineage, dataset, selection, {
      start: readsOneBefore ? start - 1 : start,
      end,
    });
  });
  const events = eventsOf(recipe, facts).map((event): CellRun[] => {
    const [tableIndex = -1, column = 0, row = 0] = lineage.events[event] ?? [];
    const table = lineage.tables[tableIndex];
    return table ? [{ table, column, stride: [row, 1, 1] }] : [];
  });
  return [...selected, ...events];
}

export function rangesOf(cells: readonly CellRun[]): CellRange[] {
  return [...Map.groupBy(cells, ({ table }) => table)].flatMap(([table, own]) =>
    blocksOf(own.map(({ stride }) => stride)).flatMap((rows) =>
      columnRanges(table, own[0]?.column ?? 0, rows),
    ),
  );
}

function blocksOf(strides: readonly Stride[]): [first: number, last: number][] {
  const ends = ([first, count, step]: Stride): [number, number] => {
    const last = first + (count - 1) * step;
    return step > 0 ? [first, last] : [last, first];
  };
  const isSolid = ([, , step]: Stride): boolean => Math.abs(step) === 1;
  const blocks = strides.reduce((total, stride) => total + (isSolid(stride) ? 1 : stride[1]), 0);
  if (blocks > MOST_SCATTERED) {
    return [strides.map(ends).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])])];
  }
  return strides.flatMap((stride) =>
    isSolid(stride) ? [ends(stride)] : rowsOf(stride).map((row): [number, number] => [row, row]),
  );
}

function rowsOf([first, count, step]: Stride, most = count): number[] {
  return Array.from({ length: Math.min(count, most) }, (_, index) => first + index * step);
}

export function firstCells(cells: readonly CellRun[], most: number): LocatedCell[] {
  return cells
    .slice(0, most)
    .flatMap(({ table, column, stride }) =>
      rowsOf(stride, most).map((row) => ({ table, column, row })),
    )
    .slice(0, most);
}
