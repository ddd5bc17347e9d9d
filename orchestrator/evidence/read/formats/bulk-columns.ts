import type { ColumnCells } from '../grid.ts';

export function emptyColumns(width: number, rows: number): ColumnCells[] {
  return Array.from({ length: width }, () => ({
    numbers: new Float64Array(rows).fill(NaN),
    written: [],
    writtenRows: [],
  }));
}

/** Sets the row at index `at`, from numbers that are parsed and cells that are still text. */
export function addToBulk(
  columns: readonly ColumnCells[],
  at: number,
  row: readonly (number | string)[],
): void {
  columns.forEach((column, index) => {
    const cell = row[index] ?? '';
    if (typeof cell === 'number' && Number.isFinite(cell)) {
      column.numbers[at] = cell;
    } else if (cell !== '') {
      column.written.push(String(cell));
      column.writtenRows.push(at);
    }
  });
}
