import { type Dataset, runsWithRole } from '../../../../schema/domain/data/dataset.ts';
import type { SignalRole } from '../../../../schema/domain/data/signal-roles.ts';
import { median } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { type Norms, normOf } from '../lineup/norms.ts';
import { partingOf } from '../lineup/outlasting.ts';
import { densestSignal } from '../lineup/sampling.ts';
import { loneStray } from '../ranking/shared-fault.ts';
import { testRows } from '../ranking/tested-rows.ts';
import { usualOddness } from '../ranking/verdict.ts';
import { offsetsFromGoodRuns } from '../runs/expected.ts';
import { type Layout, lineUpRuns } from '../runs/lineup.ts';
import type { StudyInput } from '../study-input.ts';

/** A good run that lasts more than this many times the usual would make the slots too wide for the rest. */
const LONGEST = 2;

/** All that the `runs` study needs of some good runs to judge another. */
export interface Learned {
  layout: Layout;
  norms: Norms;
  /** By signal. */
  roles: Map<string, SignalRole>;
}

/**
 * Tests the good runs against each other, and keeps what the tests learn. Suspects in the data set
 * count only as they do beside a lone good run: to show which of its shapes other runs retrace.
 */
export function learnFromGoodRuns(input: StudyInput): Learned {
  const { dataset } = input;
  const good = runsWithRole(dataset, 'baseline');
  const witnesses = runsWithRole(dataset, 'suspect');
  const { layout, ...plain } = lineUpRuns(dataset, good, witnesses, ofUsualLength(dataset, good));
  const norms: Norms = { goodCount: good.length, byKind: {} };
  const lineup: Lineup = {
    ...plain,
    learning: norms,
    offsetsOf(slots, subject) {
      const offsets = offsetsFromGoodRuns(slots, good.length, layout.areBatches);
      normOf(lineup, 'expectations', subject, () => ({
        expected: offsets.expected,
        course: offsets.course,
        ...partingOf(slots.slice(0, good.length), offsets.rows.slice(0, good.length)),
      }));
      return offsets;
    },
  };
  const rows = testRows(input, lineup);
  usualOddness(rows);
  for (const signal of rows.tested.tests.keys()) loneStray(rows, signal);
  const phases = layout.phases && {
    ...layout.phases,
    stretches: new Map([...layout.phases.stretches].filter(([run]) => good.includes(run))),
  };
  return {
    layout: { ...layout, phases },
    norms,
    roles: new Map([...rows.roles].map(([name, { role }]) => [name, role])),
  };
}

function ofUsualLength(dataset: Dataset, runs: readonly string[]): string[] {
  const lengths = Float64Array.from(runs, (run) => {
    const { time } = densestSignal(dataset, run);
    return (time.at(-1) ?? NaN) - (time[0] ?? NaN);
  });
  const usual = median(lengths);
  return runs.filter((_, place) => !((lengths[place] ?? NaN) > LONGEST * usual));
}
