import { expect, test, vi } from 'vitest';
import { batchedLookup } from './batched-lookup.ts';

test('lookups made together share a query, and a later one sees what has changed', async () => {
  const rows = ['a1', 'b1', 'a2'];
  const find = vi.fn(async (keys: string[]) => rows.filter((row) => keys.includes(row[0]!)));
  const lookUp = batchedLookup(find, (row) => row[0]!);

  const found = await Promise.all(['a', 'c', 'a', 'b'].map(lookUp));
  expect(found).toEqual([['a1', 'a2'], [], ['a1', 'a2'], ['b1']]);
  expect(find.mock.calls).toEqual([[['a', 'c', 'b']]]);

  rows.push('c1');
  expect(await lookUp('c')).toEqual(['c1']);
});
