import { InputError } from '../../../schema/domain/input-error.ts';
import type { Seat } from '../../../schema/domain/panel.ts';
import { addBudgets, covers, NOTHING, type Budget } from '../../../schema/domain/spend.ts';
import type { PlannedTurns } from '../../llm/spend-plan.ts';
import { diagnosisSpendPlan, plannedTurns } from '../spend-plan.ts';
import type { StepContext } from './context.ts';

/** A model that can no longer be called, as when its key was removed, needs nothing set aside. */
async function neededFor({ models }: StepContext, turns: PlannedTurns): Promise<Budget> {
  try {
    return (await (await models()).estimate([{ ...turns, stage: 'closing' }])).holdBack;
  } catch (error) {
    if (error instanceof InputError) return NOTHING;
    throw error;
  }
}

/** What every earlier turn must leave of the cap, for the vote and the conclusion. */
export async function closingReserve(context: StepContext): Promise<Budget> {
  const plan = diagnosisSpendPlan(context.host.session.panel, context.setup);
  const closing = plan.filter(({ stage }) => stage === 'closing');
  return addBudgets(await Promise.all(closing.map((turns) => neededFor(context, turns))));
}

/** Whether there are model seats, and the cap has no room for another turn of any of them. */
export async function isCapReached(context: StepContext, seats: readonly Seat[]): Promise<boolean> {
  const turns = seats.flatMap((seat) =>
    seat.kind === 'model' ? plannedTurns(seat, 'seat', 'debate') : [],
  );
  if (turns.length === 0) return false;
  const reserve = await closingReserve(context);
  const left = await context.host.budgetLeft();
  const costs = await Promise.all(turns.map((turn) => neededFor(context, turn)));
  return !costs.some((cost) => covers(left, addBudgets([reserve, cost])));
}
