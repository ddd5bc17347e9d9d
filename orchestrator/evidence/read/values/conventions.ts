import { type Cell, type Grid, tidyText } from '../grid.ts';
import { type DateOrder, parseDate } from './dates.ts';
import type { DecimalMark } from './numbers.ts';
import { ANY_CONVENTIONS, type Conventions, parseCell } from './parse-cell.ts';

/** What some cells show about how their numbers and dates are written. */
interface Clues {
  decimals: Set<DecimalMark>;
  orders: Set<DateOrder>;
  /** Indexes of cells that could be read in two ways. */
  ambiguousNumber?: number;
  ambiguousDates: number[];
}

export interface Chosen extends Conventions {
  /** The index of a cell that rests on a guess. */
  guessedNumber?: number;
  guessedDate?: number;
}

/** Only text with one of these can say anything about a convention. */
const TELLING = /\d[.,]\d|^\s*(?:\p{L}+,? )?\d\d?[-/.]/u;

function findClues(cells: readonly Cell[]): Clues {
  const clues: Clues = { decimals: new Set(), orders: new Set(), ambiguousDates: [] };
  cells.forEach((cell, index) => {
    if (typeof cell !== 'string' || !TELLING.test(cell)) return;
    const parsed = parseCell(cell, ANY_CONVENTIONS);
    if (parsed.kind === 'number') {
      if (parsed.proves) clues.decimals.add(parsed.proves);
      if (parsed.ambiguous) clues.ambiguousNumber ??= index;
    } else if (parsed.kind === 'datetime') {
      if (parsed.proves) clues.orders.add(parsed.proves);
      if (parsed.ambiguous) clues.ambiguousDates.push(index);
    }
  });
  return clues;
}

/** The grid that a column stands in, and that grid's clues, which are found only when asked for. */
export interface Surroundings extends Pick<Grid, 'delimiter' | 'decimal'> {
  clues(): Clues;
}

export function surroundingsOf(grid: Pick<Grid, 'rows' | 'delimiter' | 'decimal'>): Surroundings {
  let clues: Clues | undefined;
  const { delimiter, decimal } = grid;
  return { delimiter, decimal, clues: () => (clues ??= findClues(grid.rows.flat())) };
}

/** A person's word comes first, then the column's own cells, then the rest of the grid. */
export function chooseConventions(
  cells: readonly Cell[],
  around: Surroundings,
  given: Partial<Conventions>,
): Chosen {
  const clues = findClues(cells);
  return {
    ...(given.decimal ? { decimal: given.decimal } : chooseDecimal(cells, clues, around)),
    ...(given.dateOrder ? { dateOrder: given.dateOrder } : chooseOrder(cells, clues, around)),
  };
}

function chooseDecimal(
  cells: readonly Cell[],
  { decimals, ambiguousNumber }: Clues,
  around: Surroundings,
): Pick<Chosen, 'decimal' | 'guessedNumber'> {
  const own = sole(decimals);
  if (own || ambiguousNumber === undefined) return { decimal: own ?? '.' };
  if (around.decimal) return { decimal: around.decimal };

  const nearby = around.clues().decimals;
  if (sole(nearby) === '.') return { decimal: '.' };
  const hasComma = tidyText(cells[ambiguousNumber]).includes(',');
  if (sole(nearby) === ',' && hasComma) return { decimal: ',' };
  // Where nothing hints at decimal commas, 1.234 is what it seems.
  if (nearby.size === 0 && !hasComma && around.delimiter !== ';') return { decimal: '.' };

  const commaIsLikelier = sole(nearby) === ',' || (hasComma && around.delimiter === ';');
  return { decimal: commaIsLikelier ? ',' : '.', guessedNumber: ambiguousNumber };
}

function chooseOrder(
  cells: readonly Cell[],
  { orders, ambiguousDates }: Clues,
  around: Surroundings,
): Pick<Chosen, 'dateOrder' | 'guessedDate'> {
  const [guessedDate] = ambiguousDates;
  if (guessedDate === undefined) return { dateOrder: sole(orders) ?? 'dmy' };
  const proven = sole(orders) ?? sole(around.clues().orders);
  if (proven) return { dateOrder: proven };

  const texts = ambiguousDates.map((index) => tidyText(cells[index]));
  // No country puts the month first between points.
  if (orders.size === 0 && /^\d+\. ?\d+\. ?\d{4}/.test(texts[0] ?? '')) return { dateOrder: 'dmy' };
  // Records are more often days apart than months apart.
  const lead = timeSpan(texts, 'mdy') - timeSpan(texts, 'dmy');
  const dayFirst = lead === 0 ? around.delimiter === ';' : lead > 0;
  return { dateOrder: dayFirst ? 'dmy' : 'mdy', guessedDate };
}

function timeSpan(texts: readonly string[], order: DateOrder): number {
  const times = texts.flatMap((text) => parseDate(text, order)?.ms ?? []);
  const latest = times.reduce((a, b) => Math.max(a, b), -Infinity);
  return latest - times.reduce((a, b) => Math.min(a, b), Infinity);
}

function sole<T>(items: ReadonlySet<T>): T | undefined {
  return items.size === 1 ? [...items][0] : undefined;
}
