import { median } from '../../../../schema/domain/data/statistics.ts';
import { codesIn } from '../../study/outcome/codes.ts';
import { FEWEST_OF_A_KIND } from '../../study/outcome/result.ts';
import { withoutSkew } from './scatter.ts';

/** In median distances from the median: about five standard deviations, and three. */
const [FAR_OUT, WIDE_GAP] = [7.5, 4.5];

/** Whether the result singles out a handful of runs, too few to learn from and plain enough to name. */
export function singlesOutFew(results: Float64Array): boolean {
  const codes = codesIn(results);
  const values = withoutSkew(
    results.filter((value) => !Number.isNaN(value) && !codes.includes(value)),
  );
  const centre = median(values);
  const offsets = values.map((value) => Math.abs(value - centre)).sort();
  const usual = median(offsets);
  const far = offsets.filter((offset) => offset > FAR_OUT * usual);
  const gap = (far[0] ?? NaN) - (offsets[offsets.length - far.length - 1] ?? NaN);
  return far.length < FEWEST_OF_A_KIND && gap > WIDE_GAP * usual;
}
