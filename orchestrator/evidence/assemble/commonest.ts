/** The item that comes most often; of several, the one that comes first. */
export function commonest<T>(items: Iterable<T>): T | undefined {
  const groups = [...Map.groupBy(items, (item) => item).values()];
  return groups.toSorted((a, b) => b.length - a.length)[0]?.[0];
}
