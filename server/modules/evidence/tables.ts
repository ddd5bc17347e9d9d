import { LRUCache } from 'lru-cache';
import { viewFile, type Bundle, type RowRange, type Views } from '../../../orchestrator/index.ts';
import { InputError } from '../../../schema/domain/input-error.ts';

export const MOST_ROWS = 5000;
const CACHED_CELLS = 2_000_000;

type View = Views[keyof Views];

/** Each view parses its file again, so those of a bundle, which never changes, are kept a while. */
const views = new LRUCache<string, View, () => Promise<View>>({
  maxSize: CACHED_CELLS,
  sizeCalculation: (parts) =>
    1 + parts.reduce((cells, { rows }) => cells + rows.length * (rows[0]?.cells.length ?? 0), 0),
  ttl: 10 * 60 * 1000,
  ttlAutopurge: true,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: load }) => load(),
});

export async function viewOf<Kind extends keyof Views>(
  bundle: Bundle,
  kind: Kind,
  { file, firstRow, rowCount }: RowRange & { file: string },
): Promise<Views[Kind]> {
  if (firstRow < 1 || rowCount < 0 || rowCount > MOST_ROWS)
    throw new InputError(`Rows count from 1, and ${MOST_ROWS} at most can be asked for at once.`);
  const key = JSON.stringify([bundle.folder, file, kind, firstRow, rowCount]);
  const context = (): Promise<View> => viewFile(bundle, file, kind, { firstRow, rowCount });
  return (await views.forceFetch(key, { context })) as Views[Kind];
}
