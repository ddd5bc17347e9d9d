import type { Cell, Grid } from '../grid.ts';

/** For formats that keep their names apart from their rows: the first record is row 1. */
export function recordGrid(header: string[], records: Cell[][], where: string | null): Grid {
  const place: Grid['place'] = (row) => ({ where, row });
  return { where, holds: 'table', headerRows: 1, rows: [header, ...records], place };
}
