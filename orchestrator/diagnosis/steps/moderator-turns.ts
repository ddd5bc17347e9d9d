import { openHypotheses, type Board } from '../../../schema/domain/board.ts';
import type { RoundTask } from '../../../schema/domain/contribution.ts';
import {
  NO_CONTRIBUTION,
  turnKey,
  type TurnData,
  type TurnTask,
} from '../../../schema/domain/diagnosis-turns.ts';
import { MODERATOR } from '../../../schema/domain/panel.ts';
import { counted } from '../../../schema/domain/wording.ts';
import * as code from '../code-moderator.ts';
import type { Debate, Move, Plan } from '../debate.ts';
import { rank } from '../ranking.ts';
import type { StepContext } from './context.ts';

type Remarks = { text: string } & Partial<TurnData>;

export async function consolidate(context: StepContext, debate: Debate): Promise<Move[]> {
  const { actions } = await moderate(context, debate, 'consolidation', async () => {
    const merges = code.consolidate(debate.board);
    const left = openHypotheses(debate.board).length - merges.length;
    return {
      text: `The blind answers come to ${counted(left, 'hypothesis', 'hypotheses')}.`,
      actions: merges,
    };
  });
  return [{ seat: MODERATOR, turn: debate.nextTurn, actions }];
}

export async function planRound(context: StepContext, debate: Debate): Promise<Plan> {
  const { plan } = await moderate(context, debate, 'plan', async () => {
    const round = code.withinTheRules(debate, code.planRound(debate));
    return {
      text: round ? announce(round.task, debate.board) : 'The vote is called.',
      plan: round,
    };
  });
  return plan ? { round: plan } : { stop: 'voteCalled' };
}

export async function synthesize(context: StepContext, debate: Debate): Promise<Move[]> {
  await moderate(context, debate, 'synthesis', async () => {
    const { comparison } = await context.bundles.open(debate.bundle);
    const { leading } = rank(debate.board, comparison);
    return { text: code.synthesize(context.host.session.panel, comparison, leading) };
  });
  return [{ seat: MODERATOR, turn: debate.nextTurn, actions: [] }];
}

function announce(task: RoundTask, board: Board): string {
  switch (task.type) {
    case 'crossExam':
      return "Cross-examination: test each other's hypotheses.";
    case 'generative':
      return 'New ideas: propose what the board has missed.';
    case 'reconciliation':
      return 'Reconciliation: merge hypotheses that are one story.';
    case 'challenge': {
      const title = board.hypotheses.find(({ id }) => id === task.hypothesis)?.title;
      return `Challenge: try to bring down ${task.hypothesis}, ${title}.`;
    }
  }
}

async function moderate(
  { host }: StepContext,
  debate: Debate,
  task: TurnTask,
  remark: () => Promise<Remarks>,
): Promise<TurnData> {
  const slot = { key: turnKey(debate.nextTurn, task), seat: MODERATOR, cutShortBy: [] };
  const turn = await host.turn<TurnData>(slot, async () => {
    const { text, ...data } = await remark();
    return { status: 'spoke', text, data: { ...NO_CONTRIBUTION, ...data } };
  });
  return turn.status === 'spoke' ? turn.data : NO_CONTRIBUTION;
}
