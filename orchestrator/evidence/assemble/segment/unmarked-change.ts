import { type SharpestChange, sharpestChange } from '../../study/segment/sharpest-change.ts';
import { uncutRecording } from '../period/cut-recording.ts';
import { onOneClock, type Recording } from '../period/recording.ts';
import type { Remarks } from '../placement.ts';
import { countedRows } from './counted-rows.ts';
import type { Measures } from './measures.ts';
import { placeSlices } from './place-slices.ts';
import { inSteps } from './steps.ts';
import type { Answerable } from './subject.ts';
import { asRows } from './target-over-time.ts';

/** The choice of study and the assembly may both ask. Each analysis makes its own measures. */
const changes = new WeakMap<Measures, SharpestChange | null>();

/** Where the target changes most sharply, over all rows. `stepped` spares summing them again. */
export function unmarkedChange(subject: Answerable, stepped?: Recording): SharpestChange | null {
  const known = changes.get(subject.measures);
  if (known !== undefined) return known;
  const whole = { ...subject, dimensions: { ...subject.dimensions, columns: [] } };
  const { dataset } = placeSlices(uncutRecording(stepped ?? unmarkedSteps(subject)), whole);
  const change = sharpestChange(dataset);
  changes.set(subject.measures, change);
  return change;
}

/** The rows that count towards the target, with many at each time. One step starts at `mark`. */
export function targetInSteps(
  written: Recording,
  { main, measures, dimensions }: Answerable,
  mark: number | null,
  remarks: Remarks,
): Recording {
  const parts = written.parts
    .filter(({ layout }) => layout.family === main.family)
    .map((part) => countedRows(part, measures, dimensions.columns, remarks));
  return inSteps({ ...written, parts }, mark, remarks);
}

function unmarkedSteps(subject: Answerable): Recording {
  const { layouts, main } = subject;
  const remarks: Remarks = { doubts: [], skipped: new Map() };
  const own = layouts.filter(({ family }) => family === main.family).map(asRows);
  return targetInSteps(onOneClock(asRows(main), own, undefined, remarks), subject, null, remarks);
}
