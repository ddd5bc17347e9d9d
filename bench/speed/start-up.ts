import { join } from 'node:path';
import { EXAMPLE_FILES } from '../../test/support/moothall.ts';
import { startProgram } from '../../test/support/program.ts';
import { figure, type Figure, type Options } from './figure.ts';
import { finish, medianTimes } from './measure.ts';
import { BUILT } from './product.ts';

const ROUNDS = 21;
const SMALL_CSV = join(EXAMPLE_FILES, 'B01_online.csv');

function node(...args: string[]): () => Promise<string> {
  const { PATH, HOME } = process.env;
  return () => finish(startProgram(process.execPath, args, { env: { PATH, HOME } }));
}

export async function startUp({ trial }: Options): Promise<Figure[]> {
  const { bare, help, tables } = await medianTimes(trial ? 3 : ROUNDS, {
    bare: node('-e', '0'),
    help: node(BUILT, '--help'),
    tables: node(BUILT, 'tables', SMALL_CSV),
  });
  const baseline = { what: 'node -e 0', value: bare };
  return [
    figure({ work: 'moothall --help', value: help, unit: 'ms', baseline, mark: 3 }),
    figure({ work: 'tables, on a small CSV', value: tables, unit: 'ms', baseline, mark: 8 }),
  ];
}
