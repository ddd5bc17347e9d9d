import { expect, test } from 'vitest';
import { withUploadNames } from './upload-names.ts';

const names = (...paths: string[]) =>
  withUploadNames(paths.map((path) => ({ path }))).map(({ name }) => name);

test('folders that are added one at a time do not replace each other', () => {
  expect([...names('/B01/log.csv'), ...names('/B02/log.csv')]).toEqual([
    'B01/log.csv',
    'B02/log.csv',
  ]);
});

test('several folders keep their names, which may name their runs', () => {
  expect(names('/B01/log.csv', '/B02/log.csv', './lots.csv')).toEqual([
    'B01/log.csv',
    'B02/log.csv',
    'lots.csv',
  ]);
});

test('what desktops and office programs leave behind is not sent', () => {
  expect(names('runs/.git/HEAD', 'runs/~$lots.xlsx', 'runs/lots.xlsx')).toEqual(['runs/lots.xlsx']);
});
