import { describe, expect, test } from 'vitest';
import { seeded } from '../../../../bench/eval/synthetic/random.ts';
import { runsWithRole } from '../../../../schema/domain/data/dataset.ts';
import {
  analysed,
  bundleOf,
  csv,
  type Files,
  folderWith,
} from '../../../../test/support/data/run-files.ts';
import { verifyBundle } from '../../bundle/verify-bundle.ts';

type Lead = (item: number, hasFailed: boolean) => string | number;

const stamp = (minutes: number) => new Date(Date.UTC(2026, 2, 10, 0, minutes)).toISOString();

/** A hot melt fails parts. `lead` gives the first cell of each row. */
function sorted([good, bad]: string[], header: string, lead: Lead, count = 300): Files {
  const { noise } = seeded(1);
  const items = Array.from({ length: count }, (_, item) => {
    const melt = 230 + noise(3);
    const hasFailed = melt + noise(2) > 233;
    return {
      hasFailed,
      cells: [lead(item, hasFailed), melt.toFixed(1), (600 + noise(20)).toFixed(1)],
    };
  });
  const table = (side: boolean) => {
    const own = items.filter(({ hasFailed }) => hasFailed === side);
    return csv(`${header},melt,hold`, own.length, (row) => own[row]!.cells);
  };
  return { [`${good}.csv`]: table(false), [`${bad}.csv`]: table(true) };
}
const serial: Lead = (item) => `P${item}`;
const cavity: Lead = (item) => 'ABC'[item % 3]!;
const NAMES = ['passed', 'failed'];

describe('items that are sorted into tables by their result', () => {
  test.each<[string, Files]>([
    ['no names', sorted(NAMES, 'cavity', cavity)],
    ['serial numbers', sorted(['shipped', 'scrap'], 'serial', serial)],
    ['the index of the table that was split', sorted(['ok', 'ng'], '', (item) => item)],
    ['a counter', sorted(['good/parts', 'bad/parts'], 'shot', (item) => 500 + item)],
    ['times', sorted(['accepted', 'rejected'], 'time', (item) => stamp(item * 7))],
    ['a cycle time', sorted(NAMES, 'time (s)', (item) => 30 + ((item * 37) % 11))],
    ['batches', sorted(NAMES, 'batch', (item) => `B${Math.floor(item / 30)}`)],
    ['a verdict', sorted(NAMES, 'status', (_, hasFailed) => (hasFailed ? 'FAIL' : 'PASS'))],
    [
      'a pair of tables for each line',
      {
        ...sorted(['line1/ok', 'line1/nok'], 'cavity', cavity, 150),
        ...sorted(['line2/ok', 'line2/nok'], 'cavity', cavity),
      },
    ],
  ])('are each a run, with %s', async (_, files) => {
    const { comparison, summary } = await analysed(files);
    expect([comparison.study, summary.target?.signal]).toEqual(['outcome', 'filed result']);
    const causes = comparison.findings.filter(({ strength }) => strength);
    expect(causes.map(({ signals }) => signals)).toEqual([['melt']]);
  });

  test('give a bundle that verifies', async () => {
    const bundle = await bundleOf(folderWith(sorted(NAMES, 'serial', serial)), {});
    expect((await verifyBundle(bundle.folder)).problems).toEqual([]);
  });

  test('may be asked about another result', async () => {
    const files = sorted(NAMES, 'serial', serial);
    const { summary, names } = await analysed(files, { question: 'Why is hold low?' });
    expect([summary.target?.signal, names]).toEqual(['hold', ['melt', 'hold']]);
  });

  test('are the suspects where too few failed to learn from', async () => {
    const files = {
      ...sorted(NAMES, 'serial', serial, 60),
      'failed.csv': 'serial,melt,hold\nX1,260,600\nX2,262,610\n',
    };
    const { comparison, dataset } = await analysed(files);
    expect([comparison.study, runsWithRole(dataset, 'suspect')]).toEqual(['runs', ['X1', 'X2']]);
  });
});

describe('tables that are named good and bad stay runs', () => {
  function recordings(
    names: string[],
    header: string,
    lead: (row: number, at: number) => string | number,
    step = 0,
  ) {
    const { noise } = seeded(2);
    const tables = names.map((name, at) => [
      `${name}.csv`,
      csv(`${header},a,b,c`, 120, (row) => [
        lead(row, at),
        ...[0, 0, at === names.length - 1 && row > 60 ? step : 0].map((shift) =>
          (5 + shift + noise(1)).toFixed(2),
        ),
      ]),
    ]);
    return Object.fromEntries(tables);
  }
  const two = ['good', 'bad'];

  test.each<[string, Files]>([
    ['a clock', recordings(two, 'time (s)', (row) => row)],
    ['a logger’s dates', recordings(two, 'time', stamp)],
    ['no time, and a step', recordings(two, 'mode', () => 'auto', 8)],
    [
      'times that do not meet',
      recordings(two, 'time', (row, at) => stamp(at * 1000 + row * 3 + (row % 3))),
    ],
    ['samples that are numbered anew', recordings(two, 'id', (row) => `S${row}`, 8)],
    [
      'batches that are wholly good or bad',
      recordings(two, 'batch', (row, at) => `B${at * 4 + Math.floor(row / 30)}`),
    ],
    [
      'a table for each lot',
      recordings(['L1_ok', 'L2_ok', 'L3_nok'], 'serial', (row, at) => `P${at}-${row}`),
    ],
  ])('with %s', async (_, files) => {
    expect((await analysed(files)).comparison.study).toBe('runs');
  });
});
