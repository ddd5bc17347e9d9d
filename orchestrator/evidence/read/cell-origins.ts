import type { ReadingSettings } from '../../../schema/domain/reading-settings.ts';
import type { CellOrigin } from '../../../schema/domain/table.ts';
import { isAboutFile } from './corrections.ts';
import { openFile } from './formats/open-file.ts';
import { writtenText } from './grid.ts';
import { type CellPlace, cellPlace, type TableCell, type TableLineage } from './lineage.ts';

/** Where some of a table's cells stand, with their text as written. It reads `path` again. */
export async function cellOrigins(
  path: string,
  lineage: TableLineage,
  cells: readonly TableCell[],
  settings?: ReadingSettings,
): Promise<CellOrigin[]> {
  if (cells.length === 0) return [];
  const places = cells.map((cell) => cellPlace(lineage, cell));
  const inGrid = places.map((place) => ({ ...place, grid: lineage.grid }));
  const texts = await textsAt(path, lineage.file, inGrid, settings);
  return places.map((place, index) => ({ ...place, text: texts[index] ?? '' }));
}

/** What is written at some places in the file at `path`, which lineage calls `name`. */
export async function textsAt(
  path: string,
  name: string,
  places: readonly CellPlace[],
  settings?: ReadingSettings,
): Promise<string[]> {
  const wantedRows = new Set(places.map(({ row }) => row));
  const corrections = settings?.corrections.filter(
    (each) => each.extracted && isAboutFile(each, name),
  );
  const { grids } = await openFile(path, name, { wantedRows, corrections });
  return places.map(({ grid: index, where, row, column }) => {
    const grid = index === undefined ? grids.find((each) => each.where === where) : grids[index];
    return writtenText(grid?.rows.findLast((_, at) => grid.place(at).row === row)?.[column - 1]);
  });
}
