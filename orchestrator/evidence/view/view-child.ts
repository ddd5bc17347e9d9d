import { InputError } from '../../../schema/domain/common/input-error.ts';
import type { ReadingSettings } from '../../../schema/domain/data/reading-settings.ts';
import { membersOf } from '../bundle/archives.ts';
import type { InputFile } from '../bundle/input-files.ts';
import { isAboutFile } from '../read/corrections.ts';
import { openFile } from '../read/formats/open-file.ts';
import { writtenText } from '../read/grid.ts';
import { cellPlace } from '../read/lineage.ts';
import type { Table } from '../read/parsed-file.ts';
import { readFile } from '../read/read-file.ts';
import { tableRows } from '../read/table-rows.ts';
import { takeJob } from '../sandbox/take-job.ts';
import type { GridView, RowRange, TableView, ViewedFile, ViewRequest, Views } from './views.ts';

async function viewGrids({
  path,
  name,
  settings,
  firstRow,
  rowCount,
}: ViewedFile & RowRange): Promise<GridView[]> {
  const end = firstRow + rowCount;
  // One row more than was asked for shows whether the file goes on.
  const wantedRows = new Set(Array.from({ length: rowCount + 1 }, (_, index) => firstRow + index));
  const corrections = settings.corrections.filter((correction) => isAboutFile(correction, name));
  const { grids } = await openFile(path, name, { wantedRows, corrections });

  return grids.map((grid, index) => {
    const rows = grid.rows.flatMap((cells, at) => {
      const { row, where } = grid.place(at);
      return wantedRows.has(row)
        ? [{ number: row, where, cells: Array.from(cells, writtenText) }]
        : [];
    });
    const hasMore = rows.some(({ number }) => number === end);
    return {
      grid: index,
      where: grid.where,
      rows: rows.filter(({ number }) => number < end),
      hasMore,
    };
  });
}

/** The file itself, the member that was asked for, or all the files in an archive. */
async function filesOf({ path, name, member, unpackInto }: ViewRequest): Promise<InputFile[]> {
  if (!unpackInto) return [{ path, name }];
  const members = await membersOf({ path, name }, unpackInto);
  return members.filter((each) => member === undefined || each.name === member);
}

/** Of a file, or of all the files in an archive that can be read. */
async function tablesIn(files: readonly InputFile[], settings: ReadingSettings): Promise<Table[]> {
  const tables: Table[] = [];
  for (const member of files) {
    try {
      tables.push(...(await readFile(member.path, member.name, settings)).tables);
    } catch (error) {
      if (!(error instanceof InputError) || files.length === 1) throw error;
    }
  }
  return tables;
}

async function view(request: ViewRequest): Promise<Views[keyof Views]> {
  const files = await filesOf(request);
  if (request.view === 'members') return files.map(({ name }) => name);
  if (request.view === 'series') {
    // Loaded only here, as every other view would wait for it.
    const { wholeSeries } = await import('./whole-series.ts');
    const series = wholeSeries(await tablesIn(files, request.settings), request);
    return series ? [series] : [];
  }
  const [file = request] = files;
  if (request.view === 'grids') return viewGrids({ ...request, ...file });
  const { tables, encoding } = await readFile(file.path, file.name, request.settings);
  return tables.map((table) => ({ ...viewTable(table, request), encoding }));
}

function viewTable(table: Table, { firstRow, rowCount }: RowRange): Omit<TableView, 'encoding'> {
  const { number, where, title, doubts, lineage } = table;
  const rows = tableRows({ ...table, summaryRows: [] })
    .drop(firstRow - 1)
    .take(rowCount)
    .map((cells, index) => {
      const place = cellPlace({ ...lineage, merged: [] }, { row: firstRow - 1 + index, column: 0 });
      return {
        inFile: lineage.transposed ? place.column : place.row,
        cells: cells.map((cell) => cell?.toString() ?? null),
      };
    });
  return {
    number,
    where,
    title,
    doubts,
    lacksYear: table.lacksYear ?? false,
    grid: lineage.grid,
    transposed: lineage.transposed,
    columns: table.columns.map(({ header, unit, type }, index) => ({
      header,
      unit,
      type,
      inFile: lineage.columns[index] ?? 0,
    })),
    totalRows: table.rowCount,
    rows: rows.toArray(),
  };
}

await takeJob((request: ViewRequest, onProgress) => {
  onProgress(`Reading ${request.name}`);
  return view(request);
});
