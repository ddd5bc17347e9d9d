import type { Dataset } from '../../../../schema/domain/data/dataset.ts';
import type { Lineup } from '../lineup/lineup.ts';
import type { Expectation } from '../lineup/norm-kinds.ts';
import { normOf } from '../lineup/norms.ts';
import { assess, type Assessment } from '../ranking/assess.ts';
import { offsetsFrom } from '../runs/expected.ts';
import { lineupOf } from '../runs/lineup.ts';
import type { StudyInput } from '../study-input.ts';
import type { Learned } from './learn.ts';
import { type Placing, placeRun } from './place-run.ts';

const NEVER: Expectation = { expected: 'level', course: Float64Array.of(0), end: 0, pace: 0 };

/** Tests one run, which is all that the input's data set holds, against what was learned before. */
export function assessAgainst(learned: Learned, input: StudyInput, placing: Placing): Assessment {
  // Roles were guessed from the good runs, which one run alone would not show.
  const declared = new Map(
    [...learned.roles].map(([name, role]) => [name, { ...input.declared.get(name), role }]),
  );
  return assess({ ...input, declared }, lineUpAlone(learned, input.dataset, placing));
}

function lineUpAlone(learned: Learned, dataset: Dataset, placing: Placing): Lineup {
  const { layout, norms } = learned;
  const row = placeRun(learned, dataset, placing);
  const lineup: Lineup = {
    ...lineupOf(dataset, { ...layout, phases: placing.phases }, [row], 0),
    stored: norms,
    offsetsOf: (slots, subject) =>
      offsetsFrom(
        normOf(lineup, 'expectations', subject, () => NEVER),
        slots,
        norms.goodCount,
      ),
  };
  return lineup;
}
