import type { Signal } from '../../../schema/domain/data/dataset.ts';
import type { Column } from '../../../schema/domain/data/table.ts';
import { splitUnit } from '../read/header-unit.ts';
import type { Table } from '../read/parsed-file.ts';
import { isoText } from '../read/values/dates.ts';

/** Lower-case words without accents: "FeedRate_SP" gives feed, rate and sp. */
export function wordsOf(text: string): string[] {
  const spaced = text.replaceAll(/(\p{Ll}{2})(\p{Lu})/gu, '$1 $2');
  const plain = spaced.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A header without its unit, as lower-case words: "Elapsed_Time (h)" gives "elapsed time". */
export function plainHeader({ header }: Pick<Column, 'header'>): string {
  return wordsOf(splitUnit(header).name).join(' ');
}

/** A cell as text, or null where it is empty. */
export function textAt(column: Column, row: number): string | null {
  if (column.type === 'text') return column.values[row]?.trim() || null;
  const value = column.values[row] ?? NaN;
  if (Number.isNaN(value)) return column.oddCells?.get(row)?.toString() ?? null;
  if (column.type === 'number') return String(value);
  if (column.type === 'boolean') return String(value === 1);
  return isoText({ ms: value, zoned: false });
}

export function isBlank(column: Column): boolean {
  if (column.type === 'text') return column.values.every((text) => text === null);
  return column.values.every(Number.isNaN);
}

/** Several steps of triage ask about each column of labels, and each answer takes a pass over it. */
const knownLabels = new WeakMap<Column, ReadonlySet<string | number>>();
const MOST_LABELS_KEPT = 10_000;

/** The different values in a column, empty cells aside. */
export function distinctValues(column: Column): ReadonlySet<string | number> {
  const known = knownLabels.get(column);
  if (known) return known;
  const values = new Set<string | number>();
  for (const value of column.values) if (value !== null && !Number.isNaN(value)) values.add(value);
  if (column.type === 'text' && values.size <= MOST_LABELS_KEPT) knownLabels.set(column, values);
  return values;
}

/** A column as a signal, for the rules that are asked before the data set is made. */
export function asSignal(column: Column, scope: Signal['scope']): Signal {
  const { header: name, unit, type } = column;
  const levels = type === 'text' ? Array.from(distinctValues(column), String) : [];
  const kind = type === 'text' ? 'categorical' : type === 'boolean' ? 'boolean' : 'numeric';
  return { name, unit, kind, scope, levels };
}

export function filledCells(column: Column): number {
  let filled = 0;
  for (const value of column.values) if (value !== null && !Number.isNaN(value)) filled++;
  return filled;
}

export function isMostlyFilled(column: Column): boolean {
  return filledCells(column) > column.values.length / 2;
}

/** "lots.csv", "samples.xlsx (Batch 6)", "record.pdf (page 2)". */
export function placeOf({ file, where }: Pick<Table, 'file' | 'where'>): string {
  if (where === null) return file;
  return `${file} (${typeof where === 'number' ? `page ${where}` : where})`;
}

const ROW_NUMBER_HEADER =
  /^(|unnamed 0|index|idx|no|nr|id|n|(row|sample|record|rec|scan|sweep|seq|sequence|line|entry|point|reading)( ?(id|no|nr|num|number|count|index|rn))?)$/;
/** In fewer rows than this, a measurement may happen to count up. */
const FEWEST_COUNTED_ROWS = 10;

/** A column that only numbers the rows, as pandas and instruments write. Before the time, it may have any header. */
export function isRowNumber(column: Column, { leadsTime = false } = {}): boolean {
  const isNamed = ROW_NUMBER_HEADER.test(plainHeader(column));
  if (column.type !== 'number' || !(isNamed || leadsTime)) return false;
  const { values } = column;
  const counting = values.filter((value, row) => value === (values[row - 1] ?? NaN) + 1).length;
  return isNamed
    ? counting >= values.length / 2
    : counting === values.length - 1 && values.length >= FEWEST_COUNTED_ROWS;
}
