import { highest } from '../../../../schema/domain/common/lists.ts';
import { median } from '../../../../schema/domain/data/statistics.ts';
import { ENOUGH_RUNS } from '../lineup/lineup.ts';
import { rootMeanSquare } from '../lineup/slots.ts';
import { seriesInRows, trackOf } from '../lineup/track.ts';
import { type TestedRows, testRows } from '../ranking/tested-rows.ts';
import { oddnessOf, verdictsOf } from '../ranking/verdict.ts';
import type { StudyInput } from '../study-input.ts';
import { furthest } from '../tests/test.ts';
import { lineUpRuns } from './lineup.ts';

/** Among this many runs or fewer, an odd one widens the spread that it would be measured by. */
const FEW_RUNS = 4;

/**
 * The runs that are abnormal beside the others, or else the one most unusual. Several bad runs
 * hide each other, so they are judged against the larger half, which lies closest together.
 */
export function unusualRuns(input: StudyInput, runs: string[]): string[] {
  const against = (suspects: string[]): TestedRows =>
    testRows(
      input,
      lineUpRuns(
        input.dataset,
        runs.filter((run) => !suspects.includes(run)),
        suspects,
      ),
    );
  const together = runs.length > FEW_RUNS ? against([]) : undefined;
  const scored = runs.map((run, place) => {
    const rows = together ?? against([run]);
    const results = [...rows.resultsIn(together ? place : runs.length - 1).values()];
    return {
      run,
      oddness: oddnessOf(rows.lineup, results),
      distance: furthest(results.flat())?.distance ?? 0,
    };
  });
  const isAnyOdd = scored.some(({ oddness }) => oddness > 0);
  const oddest = highest(scored, ({ oddness, distance }) => (isAnyOdd ? oddness : distance));

  const abnormalAmong = (suspects: string[]): string[] => {
    const verdicts = suspects.length > 1 ? verdictsOf(against(suspects)) : [];
    return suspects.filter((_, place) => verdicts[place] === 'abnormal');
  };
  const mostBad = Math.min((runs.length - 1) >> 1, runs.length - ENOUGH_RUNS);
  const outer = together ? remotestFirst(together).slice(0, mostBad) : [];
  // The closest half is narrower than good runs are, so those that it convicts are tried again.
  const several = abnormalAmong(abnormalAmong(outer));
  return several.length > 1 ? several : oddest ? [oddest.run] : [];
}

/** By how far each run lies from the median course, beside the median run. Neither is misled by a minority. */
function remotestFirst({ lineup, tested }: TestedRows): string[] {
  const remoteness = new Float64Array(lineup.rows.length);
  for (const signal of lineup.dataset.signals) {
    if (signal.kind === 'categorical' || !tested.tests.has(signal.name)) continue;
    const track = trackOf(lineup, signal, seriesInRows(lineup, signal.name));
    const sizes = Float64Array.from(
      lineup.offsetsOf(track.rows, track.subject).rows,
      rootMeanSquare,
    );
    const usual = Math.max(median(sizes), track.floor(1));
    sizes.forEach((size, row) => {
      remoteness[row] = (remoteness[row] ?? 0) + (Math.log(Math.max(1, size / usual)) ** 2 || 0);
    });
  }
  return lineup.rows
    .map(({ run }, row) => ({ run, remoteness: remoteness[row] ?? 0 }))
    .sort((a, b) => b.remoteness - a.remoteness)
    .map(({ run }) => run);
}
