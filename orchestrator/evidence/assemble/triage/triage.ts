import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import type { LogSource } from '../../../../schema/domain/data/dataset.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import type { Table } from '../../read/parsed-file.ts';
import { distinctValues, filledCells, isBlank, isMostlyFilled, isRowNumber } from '../columns.ts';
import { namedRuns } from '../names/run-id.ts';
import { groupIntoFamilies } from './families.ts';
import { fieldName, isLoggerField } from './log-fields.ts';
import { findSeriesColumns, type SeriesColumns } from './long-table.ts';
import { prepareTable, type PreparedTable } from './prepare-table.ts';
import { findRunColumns } from './run-column.ts';
import { runsAcrossColumns } from './runs-across.ts';
import type { TimeAxis } from './time-axis.ts';

/** What a table is, and what each of its columns is for. */
export interface Layout extends PreparedTable {
  kind: 'timeCourse' | 'perRun' | 'events' | 'notes';
  /** Shared by the tables of one sort. The family with the most time-course cells is 0. */
  family: number;
  runColumn: Column | undefined;
  series: SeriesColumns | null;
  signals: Column[];
  /** The table is one signal, and each of `signals` is a run of it. */
  runsAcross: boolean;
  /** Free text: events where the table has a time, and passages where it has none. */
  prose: Column[];
  /** Where the table is one date's part of a table with dates across its columns, that table. */
  splitFrom?: Table;
  /** Present where the rows are items, and the table's name says whether they failed. */
  hasFailed?: boolean;
  /** Present where the table was made from a log, with a row for each interval of time. */
  log?: {
    sources: ReadonlyMap<Column, LogSource>;
    /** What became of its lines. */
    summary: string;
  };
}

const PROSE_HEADER =
  /(^| )(events?|messages?|msg|text|notes?|comments?|remarks?|descriptions?|details?|observations?|annotations?)$/;
/** Past this many different values, text is a list of names or of sentences and no category. */
const MOST_LEVELS = 1000;
/** Text that differs in every row names the rows. In fewer rows than this it may be a real state. */
const FEWEST_ROW_NAMES = 20;
const WORDS_OF_A_SENTENCE = 4;

/** `isKnownSignal` picks the columns that other files have shown to be signals, and so name no run. */
export function triage(
  tables: readonly Table[],
  settings: AnalysisSettings,
  isKnownSignal: (column: Column) => boolean = () => false,
): Layout[] {
  const named = namedRuns(settings);
  const timed = tables.flatMap((table) => prepareTable(table, settings));
  const isSeries = settings.after !== undefined || settings.study === 'period';
  const isOneTable = tables.filter(({ columns }) => columns.some(holdsNumbers)).length === 1;
  const families = groupIntoFamilies(timed).map((members) => {
    const runColumns = findRunColumns(members, { named, isSeries, isOneTable, isKnownSignal });
    return members.map((member, index) =>
      layOut(member, runColumns[index], { standsAlone: members.length === 1, isSeries, named }),
    );
  });
  return families
    .toSorted(
      (a, b) =>
        cellsIn(b, 'timeCourse') - cellsIn(a, 'timeCourse') ||
        cellsIn(b, 'perRun') - cellsIn(a, 'perRun'),
    )
    .flatMap((layouts, family) => layouts.map((layout) => ({ ...layout, family })));
}

function cellsIn(layouts: readonly Omit<Layout, 'family'>[], kind: Layout['kind']): number {
  return layouts
    .filter((layout) => layout.kind === kind)
    .reduce((cells, { table, signals }) => cells + table.rowCount * signals.length, 0);
}

function layOut(
  prepared: PreparedTable,
  runColumn: Column | undefined,
  context: { standsAlone: boolean; isSeries: boolean; named: ReadonlySet<string> },
): Omit<Layout, 'family'> {
  const { table, time } = prepared;
  const hasEventText = table.columns.some((column) => isProse(column) && isMostlyFilled(column));
  const onePerRun = runColumn ? hasRowPerRun(runColumn, time) : table.rowCount === 1 && !time;
  const hasNumbers = table.columns.some(
    (column) => holdsNumbers(column) && column !== runColumn && !time?.columns.includes(column),
  );
  const isEvents = time !== null && hasEventText && (!hasNumbers || isLog(table));
  const columns = table.columns.filter(
    (column) => column.type !== 'text' || !prepared.asked.includes(column),
  );
  const series = isEvents || onePerRun ? null : findSeriesColumns({ columns }, time, runColumn);

  // In a table with a row per run, "Run time (h)" is a result like any other.
  const timeColumns = onePerRun && !isEvents ? [] : (time?.columns ?? []);
  const taken = [
    runColumn,
    ...timeColumns,
    series?.name,
    series?.unit,
    ...(series?.labels ?? []),
    ...(series?.details ?? []),
  ];
  const free = table.columns.filter(
    (column, at) =>
      !taken.includes(column) &&
      column.type !== 'datetime' &&
      !isRowNumber(column, { leadsTime: at === 0 && timeColumns.length > 0 }),
  );
  const prose = isEvents ? free.filter(({ type }) => type === 'text') : free.filter(isProse);
  const signals = isEvents
    ? []
    : free.filter((column) => !isProse(column) && canBeSignal(column, onePerRun));
  const isOneBlock = time !== null && !runColumn && !series && !context.isSeries;
  const runs = isOneBlock ? runsAcrossColumns(table, signals, context.named) : null;
  const layout = {
    ...prepared,
    runColumn,
    series,
    signals: runs ?? signals,
    runsAcross: runs !== null,
    prose,
  };

  if (isEvents) return { ...layout, kind: 'events' };
  // A table with a row per run is kept even with no signals, since its dates say when each run began.
  if (onePerRun && runColumn && time?.instants) return { ...layout, kind: 'perRun' };
  if (signals.length === 0) return { ...layout, kind: time && prose[0] ? 'events' : 'notes' };
  if (onePerRun || (series && !time)) return { ...layout, kind: 'perRun' };
  const isWordsOnly = !time && !hasNumbers && context.standsAlone && !context.isSeries;
  return { ...layout, kind: isWordsOnly ? 'notes' : 'timeCourse' };
}

/** A time course may name each run only beside its first row, and is then mostly empty there. */
function hasRowPerRun(runColumn: Column, time: TimeAxis | null): boolean {
  const isEachOnce =
    runColumn.values.length > 1 && distinctValues(runColumn).size === filledCells(runColumn);
  return isEachOnce && (!time || isMostlyFilled(runColumn));
}

function holdsNumbers(column: Column): boolean {
  const isNumeric = column.type === 'number' || column.type === 'boolean';
  return isNumeric && !isBlank(column) && !isRowNumber(column);
}

/** A table whose every row is a message, whatever codes or amounts stand beside it. */
function isLog(table: Table): boolean {
  const message = table.columns.find(
    (column) => /^(event|message|msg)$/.test(fieldName(column)) && isMostlyFilled(column),
  );
  if (!message) return false;
  const isMostlyWords = table.columns.filter(holdsNumbers).length <= table.columns.length / 2;
  return isMostlyWords || table.columns.some(isLoggerField) || holdsSentences(message);
}

function isProse(column: Column): boolean {
  if (column.type !== 'text') return false;
  return PROSE_HEADER.test(fieldName(column)) || holdsSentences(column);
}

function holdsSentences(column: Column): boolean {
  const texts = [...distinctValues(column)].map(String);
  const sentences = texts.filter((text) => text.split(' ').length >= WORDS_OF_A_SENTENCE);
  return sentences.length > texts.length / 2 && texts.length > filledCells(column) / 2;
}

function canBeSignal(column: Column, onePerRun: boolean): boolean {
  if (isBlank(column)) return column.header !== '' && !PROSE_HEADER.test(fieldName(column));
  if (column.type !== 'text') return true;
  const levels = distinctValues(column).size;
  const namesEachRow = !onePerRun && levels === column.values.length && levels >= FEWEST_ROW_NAMES;
  return levels <= MOST_LEVELS && !namesEachRow;
}
