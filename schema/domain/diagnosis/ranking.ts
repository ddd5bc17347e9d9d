import { unique } from '../common/lists.ts';
import type { SeatId } from '../session/panel.ts';
import { applyTurn } from './apply-action.ts';
import {
  openHypotheses,
  type Board,
  type BoardAction,
  type Hypothesis,
  type HypothesisId,
} from './board.ts';
import type { Comparison, RankedSignal } from './comparison.ts';
import { studyLeader } from './strength.ts';
import { isBacked, margin, rankHypotheses } from './tally.ts';

export interface Ranking {
  hypotheses: Hypothesis[];
  leading: Hypothesis | null;
  signals: RankedSignal[];
}

/** The votes decide, and the study orders whatever they leave open: everything, where there are none. */
export function rank(board: Board, comparison: Comparison): Ranking {
  const hypotheses = rankHypotheses(
    board,
    comparison.signals.map(({ name }) => name),
  );
  const backed = hypotheses.filter(isBacked);
  const refuted = new Set(
    hypotheses.filter((one) => margin(one) < 0).flatMap(({ signals }) => signals),
  );

  const byName = new Map(comparison.signals.map((signal) => [signal.name, signal]));
  // Only a hypothesis's first signal is ranked here, so that one hypothesis cannot fill the top
  // places.
  const blamed = backed
    .flatMap(({ signals }) => signals.slice(0, 1))
    .flatMap((name) => byName.get(name) ?? []);
  const unrefuted = comparison.signals.filter(
    ({ name, role }) => role !== 'target' && !refuted.has(name),
  );
  const wasDebated = hypotheses.some(({ stances }) => Object.keys(stances).length > 0);
  const leading = wasDebated ? backed[0] : studyLeader(board);
  return {
    hypotheses,
    leading: comparison.verdict === 'nothing-abnormal' ? null : (leading ?? null),
    signals: unique([...blamed, ...unrefuted, ...comparison.signals]),
  };
}

/** What a seat did in the final vote. One that cast no ballot has no actions. */
export interface SeatBallot {
  seat: SeatId;
  actions: readonly BoardAction[];
}

/** The open hypotheses on which a ballot takes no stance. */
export function leftOut(board: Board, actions: readonly BoardAction[]): HypothesisId[] {
  return openHypotheses(board)
    .map(({ id }) => id)
    .filter((id) => !actions.some((one) => one.type === 'updateStance' && one.hypothesis === id));
}

/**
 * Whether any stances that these ballots leave out could put another cause in the lead, or none. It is
 * enough to try those that are all for one hypothesis and against the rest, and those against them all.
 */
export function couldChangeLeader(
  board: Board,
  comparison: Comparison,
  ballots: readonly SeatBallot[],
): boolean {
  const open = openHypotheses(board).map(({ id }) => id);
  const leaderOf = (one: Board): string | undefined => rank(one, comparison).leading?.id;
  return [...open, null].some((favourite) => {
    const stanceOn = (hypothesis: HypothesisId): BoardAction => ({
      type: 'updateStance',
      hypothesis,
      stance: hypothesis === favourite ? 'support' : 'refute',
      reason: '',
    });
    const voted = ballots.reduce(
      (soFar, { seat, actions }) =>
        applyTurn(soFar, { seat, turn: 0, actions: leftOut(board, actions).map(stanceOn) }),
      board,
    );
    return leaderOf(voted) !== leaderOf(board);
  });
}
