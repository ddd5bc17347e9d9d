import { expect, test } from 'vitest';
import { runGridData } from './run-grid-data.ts';
import { leftOut, withLeftOut, withSuspect } from './run-roles.ts';
import { timeAxis } from './time-axis.ts';

const RUNS = ['A', 'B', 'C', 'D'];
const use = (file: string, ...runs: string[]) => ({
  file,
  where: null,
  kind: 'TIME_COURSE' as const,
  used: true,
  why: '',
  runs: runs.map((run) => ({ run, writtenAs: run.toLowerCase(), doubtful: false })),
});
const points = (...times: number[]) => times.map((time) => ({ time, value: 1 }));

test('the files of a single run share a column', () => {
  const grid = runGridData([use('a.csv', 'A'), use('b.csv', 'B'), use('lots.csv', 'A', 'B')]);
  expect(grid.shared).toEqual(['lots.csv']);
  expect(grid.matchesOf('A')).toMatchObject([{ file: 'a.csv' }]);
  expect(grid.matchesOf('B', 'lots.csv')).toMatchObject([{ writtenAs: 'b' }]);
  expect(grid.matchesOf('C', 'lots.csv')).toEqual([]);
});

test('a run stays left out while the suspects change, and is never a suspect too', () => {
  const roles = withLeftOut(RUNS, { suspect: ['A'], baseline: [] }, 'D', true);
  expect(roles.baseline).toEqual(['B', 'C']);
  expect(leftOut(RUNS, withSuspect(RUNS, roles, 'B', true))).toEqual(['D']);
  expect(withSuspect(RUNS, roles, 'D', true)).toEqual({ suspect: ['A', 'D'], baseline: [] });
  expect(withSuspect(RUNS, roles, 'A', false)).toEqual({ suspect: [], baseline: [] });
});

test('a drag snaps to samples, and typed times find their place', () => {
  const axis = timeAxis({ timeUnit: 'h', points: points(10, 12.5, 20) });
  expect([-1, 0.3, 2].map(axis.textAt)).toEqual(['10', '12.5', '20']);
  expect(axis.sharesOf({ after: '15 h', until: '' })).toEqual([0.5, 1]);
  expect(axis.sharesOf({ after: '', until: '18' })).toBeNull();
  expect(axis.sharesOf({ after: '18', until: '12' })).toBeNull();
});

test('a date with no zone is in UTC, wherever the browser is', () => {
  const axis = timeAxis({
    timeUnit: null,
    points: points(Date.UTC(2026, 2, 4), Date.UTC(2026, 2, 5)),
  });
  expect(axis.textAt(1)).toBe('2026-03-05T00:00:00Z');
  expect(axis.sharesOf({ after: '2026-03-04 06:00', until: '2026-03-04T14:00+02:00' })).toEqual([
    0.25, 0.5,
  ]);
});
