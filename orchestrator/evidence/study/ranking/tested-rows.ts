import { ENOUGH_RUNS, type Lineup } from '../lineup/lineup.ts';
import { baselineSize } from '../lineup/norms.ts';
import { assignRoles, type Roles, withGuessedLinks } from '../roles/roles.ts';
import type { StudyInput } from '../study-input.ts';
import { resultsOf, type Tested, testSignals } from '../tests/test-signals.ts';
import type { TestResult } from '../tests/test.ts';

/** A study's rows with every test made: what the ranking and the verdict work from. */
export interface TestedRows {
  input: StudyInput;
  lineup: Lineup;
  roles: Roles;
  tested: Tested;
  /** By signal, what the tests say of one row. */
  resultsIn: (row: number) => ReadonlyMap<string, TestResult[]>;
}

/** A label only says what someone made of the data, so it counts in no test and no verdict. */
export function testRows(input: StudyInput, lineup: Lineup): TestedRows {
  const roles = assignRoles(input, lineup);
  const signals = input.dataset.signals.filter(
    ({ name }) => name === input.target || roles.get(name)?.role !== 'label',
  );
  const tested = testSignals(lineup, signals, input.target);
  return {
    input,
    lineup,
    roles: withGuessedLinks(roles, tested, input, lineup),
    tested,
    resultsIn: (row) => new Map(signals.map(({ name }) => [name, resultsOf(tested, name, row)])),
  };
}

/** Whether there are too few good rows to show how much they differ from each other. */
export function isThin({ lineup }: TestedRows): boolean {
  return baselineSize(lineup) < ENOUGH_RUNS;
}
