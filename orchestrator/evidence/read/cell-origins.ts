import type { ReadingSettings } from '../../../schema/domain/reading-settings.ts';
import type { CellOrigin } from '../../../schema/domain/table.ts';
import { isAboutFile } from './corrections.ts';
import { openFile } from './formats/open-file.ts';
import { writtenText } from './grid.ts';
import { cellPlace, type TableCell, type TableLineage } from './lineage.ts';

/** Where some of a table's cells stand, with their text as written. It reads `path` again. */
export async function cellOrigins(
  path: string,
  lineage: TableLineage,
  cells: readonly TableCell[],
  settings?: ReadingSettings,
): Promise<CellOrigin[]> {
  if (cells.length === 0) return [];
  const places = cells.map((cell) => cellPlace(lineage, cell));
  const wantedRows = new Set(places.map(({ row }) => row));
  const corrections = settings?.corrections.filter(
    (each) => each.extracted && isAboutFile(each, lineage.file),
  );
  const { grids } = await openFile(path, lineage.file, { wantedRows, corrections });
  const grid = grids[lineage.grid];
  const rows = new Map(grid?.rows.map((row, index) => [grid.place(index).row, row]));
  return places.map((place) => ({
    ...place,
    text: writtenText(rows.get(place.row)?.[place.column - 1]),
  }));
}
