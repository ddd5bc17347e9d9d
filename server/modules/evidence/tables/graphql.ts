import { FORMAT_LABELS, type GridView, type TableView } from '../../../../orchestrator/index.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import { builder } from '../../../graphql/builder.ts';
import { enumOf } from '../../../graphql/enum-of.ts';
import { AnalysisRef, DoubtRef } from '../analysis/graphql.ts';
import { whereField } from '../facts/graphql.ts';
import { fileIn, MAX_ROWS, rowsOf } from './service.ts';

export const ColumnTypeRef = enumOf<Column['type']>('ColumnType', 'What a column holds.', {
  number: 'Numbers.',
  boolean: 'Yes or no.',
  datetime: 'Dates, with or without a time.',
  text: 'Anything else.',
});

const GridRowRef = builder.objectRef<GridView['rows'][number]>('GridRow').implement({
  description: 'A row as it is written.',
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'From 1, as a `CellRange` counts.' }),
    where: whereField(t),
    cells: t.exposeStringList('cells', { description: 'From column 1. A row may be short.' }),
  }),
});

export const GridRef = builder.objectRef<GridView>('Grid').implement({
  description:
    "Some rows of a sheet, or of one table in a document, exactly as the user's file has them.",
  fields: (t) => ({
    index: t.exposeInt('grid', { description: "Its place among the file's grids, from 0." }),
    where: whereField(t),
    rows: t.expose('rows', { type: [GridRowRef], description: 'Those that were asked for.' }),
    hasMore: t.exposeBoolean('hasMore', { description: 'Whether rows follow them.' }),
  }),
});

const TableColumnRef = builder.objectRef<TableView['columns'][number]>('TableColumn').implement({
  description: 'A column as it was read.',
  fields: (t) => ({
    header: t.exposeString('header', { description: 'As written. It may be empty, or repeat.' }),
    unit: t.exposeString('unit', { nullable: true, description: 'Of its values.' }),
    type: t.expose('type', { type: ColumnTypeRef, description: 'What it holds.' }),
    inFile: t.exposeInt('inFile', {
      description: "The grid's column that it came from; its row, if transposed.",
    }),
  }),
});

const TableRowRef = builder.objectRef<TableView['rows'][number]>('TableRow').implement({
  description: 'A row as it was read.',
  fields: (t) => ({
    inFile: t.exposeInt('inFile', {
      description: "The grid's row that it came from; its column, if transposed.",
    }),
    cells: t.stringList({
      nullable: { list: false, items: true },
      description: 'Numbers with a decimal point, dates in ISO 8601, and null for an empty cell.',
      resolve: ({ cells }) => cells,
    }),
  }),
});

export const TableRef = builder.objectRef<TableView>('Table').implement({
  description: 'Some rows of a table as it was read, with any corrections applied.',
  fields: (t) => ({
    number: t.exposeInt('number', {
      description: "Its place among the file's tables, from 1, as a correction names it.",
    }),
    grid: t.exposeInt('grid', { description: 'The `index` of the grid that it came from.' }),
    where: whereField(t),
    title: t.exposeString('title', { nullable: true, description: 'The line above its header.' }),
    transposed: t.exposeBoolean('transposed', {
      description: "Whether its rows are the file's columns.",
    }),
    encoding: t.exposeString('encoding', {
      nullable: true,
      description: 'What its file was decoded as, if that is a file of text.',
    }),
    lacksYear: t.exposeBoolean('lacksYear', {
      description: 'Whether its times have no year, which a `year` correction gives.',
    }),
    columns: t.expose('columns', { type: [TableColumnRef], description: 'In order.' }),
    totalRows: t.exposeInt('totalRows', {
      description: 'How many it has in all, without totals and averages.',
    }),
    rows: t.expose('rows', { type: [TableRowRef], description: 'Those that were asked for.' }),
    doubts: t.expose('doubts', {
      type: [DoubtRef],
      description: 'What a person should check in it.',
    }),
  }),
});

export const rowArgs = builder.args((t) => ({
  firstRow: t.int({ required: true, defaultValue: 1, description: 'From 1.' }),
  rowCount: t.int({ required: true, defaultValue: 200, description: `At most ${MAX_ROWS}.` }),
}));

const pageArgs = builder.args((t) => ({
  file: t.string({
    required: true,
    description: "The file's name, as `summary.files` or a `CellRange` gives it.",
  }),
  ...rowArgs,
}));

/** The query cost of a field that parses a file. */
export const PARSING_COST = 5000;

builder.objectFields(AnalysisRef, (t) => ({
  original: t.field({
    type: [GridRef],
    description: 'A page of each grid in a file, in which to show the cells behind a fact.',
    complexity: PARSING_COST,
    args: {
      ...pageArgs,
      where: t.arg.string({ description: 'Only the grids with rows on this sheet or page.' }),
    },
    resolve: async ({ bundle }, args) => {
      const grids = await rowsOf(fileIn(bundle, args.file), 'grids', args);
      const isWanted = ({ where }: Pick<GridView, 'where'>): boolean =>
        args.where == null || String(where) === args.where;
      return grids.filter((grid) => isWanted(grid) || grid.rows.some(isWanted));
    },
  }),
  tables: t.field({
    type: [TableRef],
    description: 'A page of each table that was read from a file, for review.',
    complexity: PARSING_COST,
    args: pageArgs,
    resolve: ({ bundle }, args) => rowsOf(fileIn(bundle, args.file), 'tables', args),
  }),
}));

builder.queryField('fileFormats', (t) =>
  t.stringList({
    description: 'The kinds of file that can be read.',
    resolve: () => FORMAT_LABELS,
  }),
);
