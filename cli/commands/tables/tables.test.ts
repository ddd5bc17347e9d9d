import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch.ts';

function tables(files: Record<string, string>, ...flags: string[]) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return spawnSync(process.execPath, [resolve('cli/main.ts'), 'tables', 'a.csv', ...flags], {
    cwd,
    encoding: 'utf8',
  });
}

const SAMPLE = { 'a.csv': 'day,temp (°C),lot\n03/04/2026,36.5,007\n03/05/2026,,012\n' };

test('shows each column, and each doubt with its cell and setting', () => {
  const { stdout, status } = tables(SAMPLE);
  expect(status).toBe(0);
  expect(stdout).toMatch(/B2 +temp \(°C\) +number +°C +36\.5/);
  expect(stdout).toMatch(/Warning: Cell A2 .*dateOrder/);
});

test('prints JSON, corrected by a settings file that also speaks of other files', () => {
  const settings =
    'corrections:\n  - { file: a.csv, dateOrder: dmy }\n  - { file: b.csv, leaveOut: true }\n';
  const { stdout } = tables({ ...SAMPLE, 's.yaml': settings }, '--json', '--settings', 's.yaml');
  expect(JSON.parse(stdout)).toMatchObject({
    tables: [
      {
        where: null,
        header: ['day', 'temp (°C)', 'lot'],
        rows: [
          ['2026-04-03', 36.5, '007'],
          ['2026-05-03', null, '012'],
        ],
      },
    ],
    warnings: [],
  });
});

test('exits 2 with one line for a missing file', () => {
  expect(tables({})).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'moothall: a.csv does not exist.\n',
  });
});
