import { navigate } from 'wouter/use-browser-location';

/** Sets some parameters of the address, and drops those that are given as null. */
export function changeSearch(
  changes: Record<string, string | null>,
  options?: { replace: boolean },
): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  navigate(url, options);
}
