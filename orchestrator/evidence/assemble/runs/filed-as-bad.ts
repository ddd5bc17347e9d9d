import { filedAs } from '../names/filed-as.ts';
import type { Stretch } from '../placement.ts';

/** The runs that the user filed as bad: `bad/B07.csv`, or `B07_NOK.csv`. */
export function runsFiledAsBad(stretches: readonly Stretch[]): string[] {
  const main = stretches.filter(({ layout }) => layout.family === 0);
  const filed = filedAs(main.map(({ layout }) => layout.table));
  return main.filter((_, at) => filed[at] === 'bad').map(({ run }) => run);
}
