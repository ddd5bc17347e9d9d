import { InputError } from '../../../../schema/domain/common/input-error.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import type { AssemblyInput } from '../assembly.ts';
import { asSignal } from '../columns.ts';
import type { Target } from '../find-target.ts';
import type { Layout } from '../triage/triage.ts';
import { areDatedRowsRuns } from './dated-rows.ts';
import { findResult } from './find-result.ts';
import { type LongResults, longResultsIn } from './long-results.ts';
import { rateColumns } from './result-column.ts';
import { standAlone } from './stand-alone.ts';

/** How the tables hold the runs and their results, as far as can be told before they are assembled. */
export interface RunsShape {
  /** Whether each row of the main tables is a run. If not, the runs are time courses. */
  areRowsRuns: boolean;
  /** Whether those rows are a dated report's, which could be taken for the slices of a total. */
  isReport?: boolean;
  /** Each run's result, where the target has just one in each. Categories are numbered. */
  results: Float64Array | null;
  runs: number;
  /** Whether nobody named the result, which is then the only column that says pass or fail. */
  isGuessed: boolean;
  /** Present where the main tables have a row for each test of each run. */
  long?: LongResults[];
}

/** The choice of study and the assembly both ask, and the answer takes several passes over the rows. */
const shapes = new WeakMap<AssemblyInput, RunsShape>();

export function shapeOf(input: AssemblyInput): RunsShape {
  const shape = shapes.get(input) ?? findShape(input);
  shapes.set(input, shape);
  return shape;
}

function findShape(input: AssemblyInput): RunsShape {
  const { layouts, settings } = input;
  const data = layouts.filter(({ kind }) => kind === 'perRun' || kind === 'timeCourse');
  const [main] = data;
  const long = longShape(data, settings);
  if (long) return long;
  const found = resultAmong(data, settings);
  const header = rateColumns(data, settings)?.[0].header ?? found?.signal.name;
  const isGuessed = found?.chosenBy === 'data';
  const holders = data.flatMap((layout) => {
    const column = layout.table.columns.find((each) => each.header === header);
    return column ? [{ layout, column }] : [];
  });
  const results = resultsPerRun(holders);
  const rows = data.reduce(
    (sum, { family, table }) => sum + (family === main?.family ? table.rowCount : 0),
    0,
  );
  if (!main || data.some(({ series, runsAcross }) => series?.name ?? runsAcross))
    return { areRowsRuns: false, results, runs: results?.length ?? 0, isGuessed };

  const [holder] = holders;
  const isAlone = data.every(
    (layout) =>
      layout === main ||
      (layout.table.rowCount === main.table.rowCount && layout.family !== main.family),
  );
  const variesInRuns =
    holder !== undefined && (results === null || holder.layout.table.rowCount === results.length);
  const isReport = variesInRuns && areDatedRowsRuns(input, holder.column);
  const areRowsRuns =
    isReport ||
    main.hasFailed !== undefined ||
    data.every(({ kind }) => kind === 'perRun') ||
    (variesInRuns &&
      (holder.layout.family === main.family || isAlone) &&
      ((isAlone && !main.runColumn && (!main.time || settings.study === 'outcome')) ||
        standAlone(main, holder.column, settings, isAlone)));
  if (!areRowsRuns) return { areRowsRuns, results, runs: results?.length ?? 0, isGuessed };
  return {
    areRowsRuns,
    isReport,
    results: holder ? numbered(holders.flatMap(({ column }) => [...column.values])) : null,
    runs: rows,
    isGuessed,
  };
}

/** The shape of main tables whose rows are the tests of runs, and only repeat each run's result. */
function longShape(data: readonly Layout[], settings: AssemblyInput['settings']): RunsShape | null {
  const main = data.filter(({ family }) => family === data[0]?.family);
  const asRuns = main.map((layout): Layout => ({ ...layout, kind: 'perRun' }));
  const found = resultAmong(asRuns, settings);
  const isResult = ({ header }: Column): boolean => header === found?.signal.name;
  const long: LongResults[] = [];
  const byRun = new Map<unknown, string | number>();
  for (const layout of main) {
    const own = found && longResultsIn(layout, isResult);
    if (!own) return null;
    long.push(own);
    for (const [row, result] of own.ofRun.find(isResult)?.values.entries() ?? [])
      if (result !== null && !Number.isNaN(result)) byRun.set(own.id.values[row], result);
  }
  // The other tables can add columns to runs, but no time courses.
  if (!found || data.some((layout) => !main.includes(layout) && layout.kind !== 'perRun'))
    return null;
  const results = numbered([...byRun.values()]);
  const isGuessed = found.chosenBy === 'data';
  return { areRowsRuns: true, results, runs: byRun.size, isGuessed, long };
}

function resultAmong(data: readonly Layout[], settings: AssemblyInput['settings']): Target | null {
  const all = data.flatMap(({ kind, signals }) =>
    signals.map((column) => asSignal(column, kind === 'perRun' ? kind : 'timeCourse')),
  );
  try {
    return findResult([...new Map(all.map((signal) => [signal.name, signal])).values()], settings);
  } catch (error) {
    // It may be a rate, or a name in a long table. Whichever study is made says if it is neither.
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Null where the result changes during a run. */
function resultsPerRun(
  holders: readonly { layout: Layout; column: Column }[],
): Float64Array | null {
  const byRun = new Map<string, string | number>();
  for (const [table, { layout, column }] of holders.entries()) {
    for (const [row, value] of column.values.entries()) {
      if (value === null || Number.isNaN(value)) continue;
      const run = `${table} ${layout.runColumn?.values[row] ?? ''}`;
      if ((byRun.get(run) ?? value) !== value) return null;
      byRun.set(run, value);
    }
  }
  return byRun.size > 0 ? numbered([...byRun.values()]) : null;
}

function numbered(cells: readonly (string | number | null)[]): Float64Array {
  const levels = new Map<string, number>();
  return Float64Array.from(cells, (cell) => {
    if (typeof cell !== 'string') return cell ?? NaN;
    if (!levels.has(cell)) levels.set(cell, levels.size);
    return levels.get(cell) ?? NaN;
  });
}
