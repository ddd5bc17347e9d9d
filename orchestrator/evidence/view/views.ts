import type { ReadingSettings } from '../../../schema/domain/reading-settings.ts';
import type { CellOrigin, Column, Doubt } from '../../../schema/domain/table.ts';

/** Rows count from 1. */
export interface RowRange {
  firstRow: number;
  rowCount: number;
}

export interface ViewRequest extends RowRange {
  view: keyof Views;
  path: string;
  name: string;
  settings: ReadingSettings;
}

/** Some rows of a sheet, or of a table in a document, as they are written. */
export interface GridView {
  grid: number;
  where: CellOrigin['where'];
  rows: { number: number; where: CellOrigin['where']; cells: string[] }[];
  hasMore: boolean;
}

/** Some rows of a table, as they were read. */
export interface TableView {
  number: number;
  grid: number;
  where: CellOrigin['where'];
  title: string | null;
  transposed: boolean;
  columns: (Pick<Column, 'header' | 'unit' | 'type'> & { inFile: number })[];
  totalRows: number;
  rows: { inFile: number; cells: (string | null)[] }[];
  doubts: Doubt[];
}

export interface Views {
  grids: GridView[];
  tables: TableView[];
}
