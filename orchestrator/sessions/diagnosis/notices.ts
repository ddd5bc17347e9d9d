import { unique } from '../../../schema/domain/common/lists.ts';
import { listed } from '../../../schema/domain/common/wording.ts';
import type { Board } from '../../../schema/domain/diagnosis/board.ts';
import type { Comparison } from '../../../schema/domain/diagnosis/comparison.ts';
import { couldChangeLeader, leftOut } from '../../../schema/domain/diagnosis/ranking.ts';
import type { DiagnosisSetup } from '../../../schema/domain/diagnosis/setup.ts';
import type { RecordedTurn, TurnTask } from '../../../schema/domain/diagnosis/turns.ts';
import { titleOf, type PeopleVote } from '../../../schema/domain/session/ballots.ts';
import { MODERATOR, type Seat } from '../../../schema/domain/session/panel.ts';
import { failedDebate } from '../shared/failed-debate.ts';

export const MODELS_FAILED =
  'No model seat contributed a cause, so this diagnosis rests on the built-in analysts alone.';

const TAKEN_OVER_TASKS: Partial<Record<TurnTask, string>> = {
  consolidation: 'consolidated the hypotheses',
  plan: 'planned rounds',
  synthesis: 'wrote the conclusion',
};

interface Debated {
  turns: readonly RecordedTurn[];
  seats: readonly Seat[];
  board: Board;
  comparison: Comparison;
}

/** What a reader must know about how the debate went, before anything that it found. */
export function noticesOf(debated: Debated): string[] {
  const { turns } = debated;
  return [
    ...(turns.some((turn) => turn.seats) ? [MODELS_FAILED] : []),
    ...failedDebate(turns.filter(({ seat, round }) => seat !== MODERATOR && round !== null)),
    ...missedVotes(debated),
    ...takeovers(turns),
  ];
}

/** What people did that a reader must know of. */
export function peoplesNotices(people: PeopleVote | null, { follows }: DiagnosisSetup): string[] {
  const struck = (follows?.struck ?? []).map(
    ({ claim, reason, by }) =>
      `This is a rerun without evidence that ${by} struck (${reason}): ${claim}`,
  );
  if (!people?.disagrees) return struck;
  const { winner } = people.count;
  const choice =
    winner === null
      ? 'no cause had a majority of them'
      : `most of them chose “${titleOf(people.options, winner)}”`;
  return [...struck, `The people who voted disagree with the panel: ${choice}.`];
}

function missedVotes({ turns, seats, board, comparison }: Debated): string[] {
  const isModel = (seat: string): boolean =>
    seats.some(({ id, kind }) => id === seat && kind === 'model');
  const ballots = turns.filter(
    ({ task, seat, absence }) => task === 'vote' && (absence !== null || isModel(seat)),
  );
  const missed = ballots.filter(({ absence }) => absence !== null);
  const partial = ballots.filter(
    ({ absence, actions }) => absence === null && leftOut(board, actions).length > 0,
  );
  if (missed.length + partial.length === 0) return [];
  const namesOf = (some: readonly RecordedTurn[]): string =>
    listed(seats.filter(({ id }) => some.some(({ seat }) => seat === id)).map(({ name }) => name));
  const alike = Map.groupBy(partial, ({ actions }) => listed(leftOut(board, actions)));
  const gaps = [
    ...(missed.length > 0 ? [`${namesOf(missed)} cast no final vote`] : []),
    ...[...alike].map(([ids, some]) => `${namesOf(some)} cast no final vote on ${ids}`),
  ];
  const could = couldChangeLeader(board, comparison, ballots) ? 'could' : 'could not';
  return [
    [
      `${gaps.join(', and ')}, which ${could} have changed the leading cause.`,
      'Stances taken during the debate count instead.',
      ...unique(missed.map(({ absence }) => absence)),
    ].join(' '),
  ];
}

function takeovers(turns: readonly RecordedTurn[]): string[] {
  const taken = turns.filter(({ takeover }) => takeover !== undefined);
  if (taken.length === 0) return [];
  const duties = listed(unique(taken.flatMap(({ task }) => TAKEN_OVER_TASKS[task] ?? [])));
  const reasons = unique(taken.map(({ takeover }) => takeover)).join(' ');
  return [`Code stood in for the model moderator, and ${duties}. ${reasons}`];
}
