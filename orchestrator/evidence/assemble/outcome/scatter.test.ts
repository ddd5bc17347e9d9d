import { describe, expect, test } from 'vitest';
import { seeded } from '../../../../bench/eval/synthetic/random.ts';
import { runsWithRole } from '../../../../schema/domain/data/dataset.ts';
import { analysed, csv } from '../../../../test/support/data/run-files.ts';

const target = 'reading';
const lotOf = (row: number) => Math.floor(row / 25);
const inLots = { header: 'lot', rows: 400, name: (row: number) => `L${lotOf(row)}` };
const byName = { header: 'part', rows: 60, name: (row: number) => `P${row}` };

describe.each<[string, (score: number) => number]>([
  ['trails away from 0', Math.exp],
  ['trails away from 100', (score) => 100 - Math.exp(score) / 10],
])('a result that %s', (_, skewed) => {
  function items(kind: typeof inLots, seed: number, shift = (_row: number) => 0) {
    const { noise } = seeded(seed);
    const table = csv(`${kind.header},moisture,feed,reading`, kind.rows, (row) => {
      const moisture = noise(1);
      const reading = skewed(0.7 * moisture + noise(0.7) + shift(row));
      return [kind.name(row), ...[8 + moisture, 40 + noise(3), reading].map((x) => x.toFixed(4))];
    });
    return analysed({ 'items.csv': table }, { target });
  }

  test.each<[string, typeof inLots, ((row: number) => number)?]>([
    ['lots', inLots],
    ['lots that differ in level', inLots, (row) => Math.sin(lotOf(row) * 2)],
    ['a short list of parts', byName],
  ])('has its drivers sought in %s', async (_name, kind, shift) => {
    for (const seed of [1, 2, 3, 4]) {
      const { comparison } = await items(kind, seed, shift);
      expect([comparison.study, comparison.findings[0]?.signals[0]]).toEqual([
        'outcome',
        'moisture',
      ]);
    }
  });

  test('still singles out a lot that stands apart', async () => {
    const { comparison, dataset } = await items(inLots, 1, (row) => (lotOf(row) === 7 ? 3 : 0));
    expect([comparison.study, runsWithRole(dataset, 'suspect')]).toEqual(['runs', ['L7']]);
  });
});
