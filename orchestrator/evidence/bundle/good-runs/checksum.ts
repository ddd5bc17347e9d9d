import { crc32 } from 'node:zlib';
import type { Dataset, Series } from '../../../../schema/domain/data/dataset.ts';

/** Tells whether a run is one that was seen before, whatever it is called now. */
export function checksumOf(dataset: Dataset, run: string): number {
  const sums = dataset.signals.flatMap(({ name }) => {
    const series = dataset.series(run, name);
    return series ? [[name, series.time.length, series.time.at(-1), weightedSum(series)]] : [];
  });
  return crc32(JSON.stringify(sums));
}

/** Several times as fast as hashing the samples, and the same on machines that spell NaN differently. */
function weightedSum({ values }: Series): number {
  let total = 0;
  for (let index = 0; index < values.length; index++)
    total += (values[index] || 0) * (values.length + index);
  return total;
}
