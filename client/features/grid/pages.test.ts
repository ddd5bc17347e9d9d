import { expect, test } from 'vitest';
import { headingRowOf, PAGE_ROWS, pageStartOf, rowCountOf } from './pages.ts';

const page = (firstRow: number, rows: string[][], hasMore: boolean) => ({
  index: 0,
  where: null,
  hasMore,
  rows: rows.map((cells, at) => ({ number: firstRow + at, where: null, cells })),
});

test('a row belongs to the page that starts at or before it', () => {
  expect([1, PAGE_ROWS, PAGE_ROWS + 1].map(pageStartOf)).toEqual([1, 1, PAGE_ROWS + 1]);
});

test('a grid leaves room to scroll on until its end has been seen', () => {
  const pages = new Map([[1, page(1, [['a']], true)]]);
  expect(rowCountOf(pages, 1)).toBe(2 * PAGE_ROWS);
  expect(rowCountOf(pages, 90_000)).toBe(90_000);

  pages.set(PAGE_ROWS + 1, page(PAGE_ROWS + 1, [['b'], ['c']], false));
  expect(rowCountOf(pages, 90_000)).toBe(PAGE_ROWS + 2);
});

test('a title above the header does not name the columns', () => {
  const rows = [['Batch record', ''], [], ['Time', 'pH'], ['0', '7.0']];
  expect(headingRowOf(page(1, rows, false))).toEqual(['Time', 'pH']);
});

test('a row past the end does not lengthen the grid', () => {
  const far = pageStartOf(90_000);
  const pages = new Map([
    [1, page(1, [['a']], true)],
    [far, page(far, [], false)],
  ]);
  expect(rowCountOf(pages, 90_000)).toBe(2 * PAGE_ROWS);
});
