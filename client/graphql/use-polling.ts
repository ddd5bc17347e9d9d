import { useEffect } from 'react';

/** Calls `refresh` every so often while the page is in view. With null it does not. */
export function usePolling(refresh: () => void, everyMs: number | null): void {
  useEffect(() => {
    if (everyMs === null) return undefined;
    const timer = setInterval(() => document.hidden || refresh(), everyMs);
    return () => clearInterval(timer);
  }, [refresh, everyMs]);
}
