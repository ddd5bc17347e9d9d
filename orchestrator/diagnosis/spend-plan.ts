import type { DiagnosisSetup } from '../../schema/domain/diagnosis-setup.ts';
import type { ModelChoice, Panel } from '../../schema/domain/panel.ts';
import { turnSeconds, type AgentLimits } from '../agent/limits.ts';
import type { CallSize, PlannedTurns } from '../llm/spend-plan.ts';

type TurnKind = 'seat' | 'vote' | 'moderator';

/** The limits of each kind of turn, and what we expect of one: these set the estimate and the cap. */
const TURNS: Record<
  TurnKind,
  { toolCalls: number; calls: number; typical: CallSize; largest: CallSize }
> = {
  seat: {
    toolCalls: 12,
    calls: 4,
    typical: { inputTokens: 8000, outputTokens: 700 },
    largest: { inputTokens: 20_000, outputTokens: 6000 },
  },
  // The fractions are the share of answers that we expect to go back once.
  vote: {
    toolCalls: 0,
    calls: 1.25,
    typical: { inputTokens: 5000, outputTokens: 1000 },
    largest: { inputTokens: 16_000, outputTokens: 6000 },
  },
  moderator: {
    toolCalls: 0,
    calls: 1.25,
    typical: { inputTokens: 5000, outputTokens: 500 },
    largest: { inputTokens: 16_000, outputTokens: 4000 },
  },
};

/** A moderator calls on some of the seats in a round, and most debates end before their last round. */
const SHARE_OF_ROUNDS_SPOKEN = 0.5;

export function limitsFor(kind: TurnKind): AgentLimits {
  const { toolCalls, largest } = TURNS[kind];
  return { toolCalls, seconds: turnSeconds(), ...largest };
}

export function plannedTurns(
  { model, fallback }: ModelChoice,
  kind: TurnKind,
  stage: PlannedTurns['stage'],
  turns = 1,
): PlannedTurns {
  const { calls, typical, largest } = TURNS[kind];
  return { model, fallback, stage, turns, calls, typical, largest };
}

/** The model turns that a diagnosis is expected to take. Empty for a panel of built-in analysts. */
export function diagnosisSpendPlan(
  { seats, moderator }: Panel,
  { maxRounds }: Pick<DiagnosisSetup, 'maxRounds'>,
): PlannedTurns[] {
  const ofSeats = seats
    .filter((seat) => seat.kind === 'model')
    .flatMap((seat) => [
      plannedTurns(seat, 'seat', 'opening'),
      plannedTurns(seat, 'seat', 'debate', Math.ceil(maxRounds * SHARE_OF_ROUNDS_SPOKEN)),
      plannedTurns(seat, 'vote', 'closing'),
    ]);
  if (!moderator) return ofSeats;
  const consolidationAndPlans = plannedTurns(moderator, 'moderator', 'debate', 1 + maxRounds);
  return [...ofSeats, consolidationAndPlans, plannedTurns(moderator, 'moderator', 'closing')];
}
