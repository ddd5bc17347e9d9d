import type { GridPageFragment } from '../../graphql/generated/operations.ts';

/** The server reads the file again for each page, so pages are large. */
export const PAGE_ROWS = 2000;

const HEADING_WITHIN_ROWS = 20;

/** A grid's pages so far, each under its first row. */
export type Pages = ReadonlyMap<number, GridPageFragment>;

export function pageStartOf(row: number): number {
  return row - ((row - 1) % PAGE_ROWS);
}

export function rowsOf(pages: Pages): Map<number, readonly string[]> {
  const rows = [...pages.values()].flatMap((page) => page.rows);
  return new Map(rows.map(({ number, cells }) => [number, cells]));
}

/** A file's length is known only once its end has been seen. Until then there is one page more. */
export function rowCountOf(pages: Pages, wantedRow: number): number {
  const all = [...pages].toSorted(([one], [other]) => one - other);
  const [start, last] = all.findLast(([, { rows, hasMore }]) => hasMore || rows.length > 0) ?? [];
  if (!start || !last) return 0;
  if (!last.hasMore) return last.rows.at(-1)?.number ?? 0;
  const isPastTheEnd = pages.get(pageStartOf(wantedRow))?.rows.length === 0;
  return Math.max(start + 2 * PAGE_ROWS - 1, isPastTheEnd ? 0 : wantedRow);
}

/** The first of the fullest rows near the top, which most likely names the columns. */
export function headingRowOf({ rows }: GridPageFragment): readonly string[] {
  const filled = (cells: readonly string[]): number => cells.filter(Boolean).length;
  const top = rows.slice(0, HEADING_WITHIN_ROWS).map(({ cells }) => cells);
  const most = Math.max(...top.map(filled));
  return top.find((cells) => filled(cells) === most) ?? [];
}
