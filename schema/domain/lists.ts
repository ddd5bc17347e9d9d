export type NonEmpty<T> = readonly [T, ...T[]];

export function isNonEmpty<T>(items: readonly T[]): items is NonEmpty<T> {
  return items.length > 0;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}
