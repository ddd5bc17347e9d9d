import { useEffect, useEffectEvent, useState } from 'react';
import type { GridPageFragment } from '../../graphql/generated/operations.ts';
import type { Pages } from './pages.ts';

/** Gives `PAGE_ROWS` rows of one grid, or rejects with a message for the user. */
export type PageLoader = (firstRow: number) => Promise<GridPageFragment>;

interface Paging {
  pages: Pages;
  error: string | null;
  retry: () => void;
}

/** Fetches the wanted pages one at a time, so that a long drag of the scroll bar costs few. */
export function usePages(load: PageLoader, wanted: readonly number[]): Paging {
  const [pages, setPages] = useState<Pages>(new Map());
  const [loading, setLoading] = useState<number | null>(null);
  const [error, setError] = useState<string | null>(null);

  const missing = wanted.find((firstRow) => !pages.has(firstRow));
  if (loading === null && error === null && missing !== undefined) setLoading(missing);

  const fetchPage = useEffectEvent(load);
  useEffect(() => {
    if (loading === null) return;
    fetchPage(loading)
      .then((page) => setPages((before) => new Map(before).set(loading, page)))
      .catch((failure: Error) => setError(failure.message))
      .finally(() => setLoading(null));
  }, [loading]);

  return { pages, error, retry: () => setError(null) };
}
