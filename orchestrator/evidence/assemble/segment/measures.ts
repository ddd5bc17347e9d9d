import { InputError } from '../../../../schema/domain/common/input-error.ts';
import { listed } from '../../../../schema/domain/common/wording.ts';
import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import type { Column, NumericColumn } from '../../../../schema/domain/data/table.ts';
import { asSignal, placeOf, plainHeader } from '../columns.ts';
import { findTarget } from '../find-target.ts';
import type { Layout } from '../triage/triage.ts';

/** Stands for a column in which every row counts as 1, as in a log with a row for each request. */
export const ROWS = 'rows';
export type Measure = NumericColumn | typeof ROWS;

/** A total of `amount`, or its rate per `base`. */
export interface Measures {
  amount: Measure;
  base: Measure | null;
  /** The amount is a level, whose sum means nothing. Its base is the rows. */
  isMean?: boolean;
}

const CHOICES_SHOWN = 20;
const LEVEL_HEADER =
  /(^| )(avg|average|mean|median|p\d{2,3}|rate|ratio|percent|pct|latency|duration|response time|temp(erature)?|price|score|utili[sz]ation)( |$)/;
const LEVEL_UNITS = new Set(['%', '°C', '°F', 'K']);

/** A column on its own: its total, or its mean where its header says that it does not add up. */
export function measuresOf(amount: Measure): Measures {
  const isLevel =
    amount !== ROWS &&
    (LEVEL_HEADER.test(plainHeader(amount)) || LEVEL_UNITS.has(amount.unit ?? ''));
  return isLevel ? { amount, base: ROWS, isMean: true } : { amount, base: null };
}

export function nameOf(measure: Measure): string {
  return measure === ROWS ? ROWS : measure.header;
}

/** The columns that could be summed. */
export function numberColumns({ table, time }: Layout): NumericColumn[] {
  return table.columns.filter(
    (column): column is NumericColumn =>
      (column.type === 'number' || column.type === 'boolean') && !time?.columns.includes(column),
  );
}

export function columnCalled<Kind extends Column>(
  columns: readonly Kind[],
  typed: string,
): Kind | undefined {
  const plain = plainHeader({ header: typed });
  return (
    columns.find(({ header }) => header === typed.trim()) ??
    (typed.includes('/')
      ? undefined
      : columns.find((column) => plain !== '' && plainHeader(column) === plain))
  );
}

function measureCalled(layout: Layout, typed: string): Measure | undefined {
  return columnCalled(numberColumns(layout), typed) ?? (typed.trim() === ROWS ? ROWS : undefined);
}

/** Each way to read the text as "A / B". A header may have a slash of its own, as in "Flow (L/min)". */
export function halvesOf(target: string): [string, string][] {
  return [...target.matchAll(/\//g)].map(({ index }) => [
    target.slice(0, index),
    target.slice(index + 1),
  ]);
}

/** Whether the target is meant as a rate of this table's columns, even if one of them is misspelt. */
export function isMeantAsRate(layout: Layout, target: string): boolean {
  if (columnCalled(layout.table.columns, target)) return false;
  return halvesOf(target).some((halves) => {
    const known = halves.filter((half) => measureCalled(layout, half));
    return known.length === 2 || (known.length === 1 && halves[0].endsWith(' '));
  });
}

/** The columns that `--target` names in this table. */
export function measuresNamed(layout: Layout, target: string): Measures | undefined {
  const total = measureCalled(layout, target);
  if (total) return measuresOf(total);
  return halvesOf(target)
    .map((halves) => halves.map((half) => measureCalled(layout, half)))
    .flatMap(([amount, base]) => (amount && base ? { amount, base } : []))
    .at(0);
}

/** Without `--target`: the column that the question complains of. */
export function measureAskedAbout(
  layout: Layout,
  settings: AnalysisSettings,
): Measures | undefined {
  const columns = numberColumns(layout);
  const signals = columns.map((column) => asSignal(column, 'timeCourse'));
  const asked = findTarget(signals, settings)?.signal.name;
  const amount = columns.find(({ header }) => header === asked);
  return amount && measuresOf(amount);
}

export function noMeasuresError(
  layout: Layout,
  target: string | undefined,
  dimensions: readonly Column[],
): InputError {
  const headers = numberColumns(layout)
    .filter((column) => !dimensions.includes(column))
    .map(({ header }) => `“${header}”`);
  const place = placeOf(layout.table);
  const choices =
    headers.length > 0
      ? `The amounts in ${place} are ${listed(headers, CHOICES_SHOWN)}, and “${ROWS}” counts its rows.`
      : `There is no column of amounts in ${place}, but “${ROWS}” counts its rows.`;
  const problem =
    target === undefined
      ? 'A segment study needs --target: a column to total, or a rate such as "errors / requests" or "status>=500 / rows".'
      : `--target ${target} is neither a column of numbers nor one such column over another.`;
  return new InputError(`${problem} ${choices}`);
}
