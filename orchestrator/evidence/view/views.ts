import type { ChartPoint } from '../../../schema/domain/data/chart.ts';
import type { Clock, Stretch } from '../../../schema/domain/data/clock.ts';
import type { ReadingSettings } from '../../../schema/domain/data/reading-settings.ts';
import type { CellOrigin, Column, Doubt } from '../../../schema/domain/data/table.ts';

/** Rows count from 1. */
export interface RowRange {
  firstRow: number;
  rowCount: number;
}

export interface ViewedFile {
  path: string;
  name: string;
  settings: ReadingSettings;
  /** The file to show, where `path` is an archive. It is named in full: runs.zip/B06.csv. */
  member?: string;
  /** Tells apart the files that have had this path, where it can be written to. */
  version?: string;
}

export interface SeriesChoice {
  signal?: string | null;
  /** Sums the rows that share a time. The signal may then be a rate, as "A / B". */
  summed?: boolean | null;
  /** A bad stretch, as the settings give it. */
  after?: string | null;
  until?: string | null;
}

export type ViewChoice =
  | (RowRange & { view: 'grids' | 'tables' })
  | (SeriesChoice & { view: 'series' })
  | { view: 'members' };

export type ViewRequest = ViewedFile &
  ViewChoice & {
    /** Where the files of an archive go. */
    unpackInto?: string;
  };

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
  encoding: string | null;
  columns: (Pick<Column, 'header' | 'unit' | 'type'> & { inFile: number })[];
  totalRows: number;
  rows: { inFile: number; cells: (string | null)[] }[];
  doubts: Doubt[];
  lacksYear: boolean;
}

/** One signal from end to end. */
export interface SeriesView {
  signals: string[];
  signal: string;
  clock: Clock;
  points: ChartPoint[];
  /** The samples that the given times mark, or else what is wrong with those times. */
  stretch: Stretch | null;
  problem: string | null;
}

export interface Views {
  grids: GridView[];
  tables: TableView[];
  /** One, or none. */
  series: SeriesView[];
  /** The names of the files in an archive. Any other file stands for itself. */
  members: string[];
}
