/** A stretch of a single series that is compared as a run. It holds `from` and ends before `to`. */
export interface Window {
  name: string;
  role: 'suspect' | 'baseline';
  from: number;
  to: number;
}

const MOST_BASELINE_WINDOWS = 12;
/** How much good runs differ from each other cannot be told from fewer. */
const FEWEST_BASELINE_WINDOWS = 3;
const FEWEST_SAMPLES = 3;

export interface Extent {
  start: number;
  after: number;
  /** Just past the last sample of the bad stretch. */
  end: number;
  samplesBefore: number;
}

/**
 * The bad stretch, and baseline windows that go back from it. They are as long as it is where there
 * is room for enough of them, and otherwise share what came before equally.
 */
export function windowsOf({ start, after, end, samplesBefore }: Extent): Window[] {
  const before = after - start;
  const shortest = (before * FEWEST_SAMPLES) / samplesBefore;
  const wanted = Math.max(end - after, shortest);
  const fitting = Math.floor(before / wanted);
  const sharing = Math.min(FEWEST_BASELINE_WINDOWS, Math.floor(samplesBefore / FEWEST_SAMPLES));
  const hasRoom = fitting >= FEWEST_BASELINE_WINDOWS;
  const count = hasRoom ? Math.min(fitting, MOST_BASELINE_WINDOWS) : Math.max(sharing, 1);
  const length = hasRoom ? wanted : before / count;
  const edge = (index: number): number =>
    index === 0 && !hasRoom ? start : after - (count - index) * length;

  const baseline = Array.from({ length: count }, (_, index): Window => {
    return {
      name: `before-${index + 1}`,
      role: 'baseline',
      from: edge(index),
      to: edge(index + 1),
    };
  });
  return [...baseline, { name: 'after', role: 'suspect', from: after, to: end }];
}
