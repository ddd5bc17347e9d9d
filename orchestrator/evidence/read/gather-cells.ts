import { type Cell, type ColumnCells, writtenText } from './grid.ts';
import type { Layout } from './layout/find-tables.ts';
import { appendRows, type RowSpan } from './lineage.ts';

/** A stretch of a table's rows: one line of its frame, or some of the grid's bulk. */
type Piece = { row: number } & ({ line: number } | { start: number; count: number });

export interface TableRows {
  pieces: Piece[];
  spans: RowSpan[];
  count: number;
}

/** Numbers the table's rows, putting each stretch of bulk back after the line that it follows. */
export function listRows(
  layout: Layout,
  lines: readonly number[],
  skipped: ReadonlySet<number>,
): TableRows {
  const { grid } = layout.survey;
  const rows: TableRows = { pieces: [], spans: [], count: 0 };
  for (const line of lines) {
    const { where, row: first } = layout.transposed
      ? { where: grid.place(layout.body[0] ?? 0).where, row: line + 1 }
      : grid.place(line);
    if (!skipped.has(line)) {
      rows.pieces.push({ row: rows.count++, line });
      appendRows(rows.spans, { where, first, count: 1 });
    }
    const stretch = grid.bulk?.stretches.get(line);
    if (!stretch) continue;
    rows.pieces.push({ row: rows.count, ...stretch });
    appendRows(rows.spans, { where, first: first + 1, count: stretch.count });
    rows.count += stretch.count;
  }
  return rows;
}

/** The cell where a line meets a field, and where it is written if that is in a merged cell. */
export function cellAt(
  { survey, transposed }: Layout,
  line: number,
  field: number,
): { cell: Cell | undefined; from?: [row: number, column: number] } {
  const { grid } = survey;
  const [row, column] = transposed ? [field, line] : [line, field];
  const merge = survey.mergeAt(row, column);
  if (!merge || (merge.top === row && merge.left === column))
    return { cell: grid.rows[row]?.[column] };
  return {
    cell: grid.rows[merge.top]?.[merge.left],
    from: [grid.place(merge.top).row, merge.left + 1],
  };
}

/** One field's cells, and the rows among them that come from merged cells. */
export function gatherCells(
  layout: Layout,
  rows: TableRows,
  field: number,
): { cells: ColumnCells; merged: { row: number; from: [number, number] }[] } {
  const cells: ColumnCells = {
    numbers: new Float64Array(rows.count).fill(NaN),
    written: [],
    writtenRows: [],
  };
  const merged: { row: number; from: [number, number] }[] = [];
  const bulk = layout.survey.grid.bulk?.columns[field];
  let next = 0;

  for (const piece of rows.pieces) {
    if ('line' in piece) {
      const { cell, from } = cellAt(layout, piece.line, field);
      if (cell === undefined || writtenText(cell).trim() === '') continue;
      cells.written.push(cell);
      cells.writtenRows.push(piece.row);
      if (from) merged.push({ row: piece.row, from });
    } else if (bulk) {
      const end = piece.start + piece.count;
      cells.dates = bulk.dates;
      cells.numbers.set(bulk.numbers.subarray(piece.start, end), piece.row);
      for (
        let at = bulk.writtenRows[next];
        at !== undefined && at < end;
        at = bulk.writtenRows[++next]
      ) {
        if (at < piece.start) continue;
        cells.written.push(bulk.written[next] ?? '');
        cells.writtenRows.push(piece.row + at - piece.start);
      }
    }
  }
  // No other table has a share in this bulk, and to keep it would double the memory.
  if (
    bulk &&
    rows.pieces.filter((piece) => 'start' in piece).length ===
      layout.survey.grid.bulk?.stretches.size
  )
    Object.assign(bulk, { numbers: new Float64Array(0), written: [], writtenRows: [] });
  return { cells, merged };
}

/** Puts a person's value in place of what the file has. */
export function replaceCell(cells: ColumnCells, row: number, cell: Cell): void {
  const after = cells.writtenRows.findIndex((other) => other >= row);
  const index = after < 0 ? cells.writtenRows.length : after;
  const replaced = cells.writtenRows[index] === row ? 1 : 0;
  cells.numbers[row] = NaN;
  cells.written.splice(index, replaced, cell);
  cells.writtenRows.splice(index, replaced, row);
}
