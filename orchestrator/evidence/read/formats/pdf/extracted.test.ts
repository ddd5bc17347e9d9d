import { expect, test } from 'vitest';
import { unconfirmedCells } from './extracted.ts';

const PAGE = 'Run  B01 gave 12.5g/L\nat -4 °C,   with <0.1 acetate, 1,250 rpm and pH 6-7.';
const unconfirmed = (...row: string[]) =>
  unconfirmedCells({ rows: [row] }, PAGE).map(({ value }) => value);

test('a value that the page holds is confirmed', () => {
  expect(unconfirmed('Run B01', '12.5', '-4', '<0.1', '1,250', '7', '')).toEqual([]);
});

test('a part of a value, or one without its sign or bound, is not', () => {
  const parts = ['12', '2.5', '5', '4', '0.1', '250', 'B0', '01', '13'];
  expect(unconfirmed(...parts)).toEqual(parts);
});
