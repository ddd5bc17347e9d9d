import type { Correction } from '../../../../../schema/domain/reading-settings.ts';
import { latest } from '../../corrections.ts';
import { SUMMARY_LABEL } from '../../layout/summary-rows.ts';
import { chooseConventions, surroundingsOf } from '../../values/conventions.ts';
import { type DecimalMark, PLAIN_NUMBER } from '../../values/numbers.ts';
import { holdsIds } from '../../values/type-column.ts';

/** For each column, the decimal mark of its plain numbers, or null if its text must be kept. */
export type RowPattern = (DecimalMark | null)[];

const ROWS_TO_LEARN_FROM = 500;

/** Learns from the end of a file's first rows what a regular row is like. */
export function learnPattern(
  head: readonly string[][],
  delimiter: string,
  corrections: readonly Correction[],
): RowPattern {
  // These may ask for a column's text, or for another reading of it.
  const isRetyped = corrections.some(
    ({ type, column, decimal }) =>
      type !== undefined || (column !== undefined && decimal !== undefined),
  );
  const recent = head.slice(-Math.min(ROWS_TO_LEARN_FROM, Math.ceil(head.length / 2)));
  const [rows = []] = [...Map.groupBy(recent, ({ length }) => length).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  const around = surroundingsOf({ rows, delimiter });
  const given = { decimal: latest(corrections, 'decimal') };

  return (rows[0] ?? []).map((_, column) => {
    const cells = rows.flatMap((row) => row[column]?.trim() || []);
    const { decimal } = chooseConventions(cells, around, given);
    const numbers = cells.filter((cell) => PLAIN_NUMBER[decimal].test(cell));
    const isNumeric = numbers.length * 2 >= cells.length && !holdsIds(cells, '');
    return isNumeric && !isRetyped ? decimal : null;
  });
}

/** NaN for anything but a plain number. */
export function plainNumber(cell: string, decimal: DecimalMark): number {
  const text = cell.trim();
  if (!PLAIN_NUMBER[decimal].test(text)) return NaN;
  const number = Number(decimal === ',' ? text.replace(',', '.') : text);
  return Number.isFinite(number) ? number : NaN;
}

/** A label such as "Total", or a comment, makes its row one for the layout to judge. */
export function isSpecialLabel(text: string): boolean {
  return text.startsWith('#') || SUMMARY_LABEL.test(text);
}
