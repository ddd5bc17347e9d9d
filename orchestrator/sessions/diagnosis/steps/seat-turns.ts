import { listed } from '../../../../schema/domain/common/wording.ts';
import { applyAction, applyTurn } from '../../../../schema/domain/diagnosis/apply-action.ts';
import {
  boardSeenBy,
  type Board,
  type BoardAction,
} from '../../../../schema/domain/diagnosis/board.ts';
import type { SeatTask } from '../../../../schema/domain/diagnosis/contribution.ts';
import { isAllowed } from '../../../../schema/domain/diagnosis/debate-rules.ts';
import { couldChangeLeader, leftOut } from '../../../../schema/domain/diagnosis/ranking.ts';
import { withoutStruck } from '../../../../schema/domain/diagnosis/rerun.ts';
import {
  factsAfter,
  NO_CONTRIBUTION,
  recordedTurns,
  turnKey,
  type Move,
  type TurnData,
} from '../../../../schema/domain/diagnosis/turns.ts';
import { MODERATOR, type Seat } from '../../../../schema/domain/session/panel.ts';
import type { TurnContext } from '../../../../schema/domain/session/turn-context.ts';
import type { Turn, TurnDraft, TurnSlot } from '../../../runtime/session-kind.ts';
import { creditingFallback } from '../../shared/credit-fallback.ts';
import {
  ballotsAwaited,
  turnsTogether,
  type PlannedTurn,
  type WhatLacks,
  type WhyWait,
} from '../../shared/turns-together.ts';
import { runAnalyst } from '../analysts/run-analyst.ts';
import { nextSpeaker, type Debate } from '../debate.ts';
import { takeModelTurn, type ModelBrief } from '../model/model-seat.ts';
import { MODELS_FAILED } from '../notices.ts';
import type { SeatBrief } from '../seat.ts';
import { everySeat, haveModelsFailed, openingSeats, votingSeats } from '../seating.ts';
import { closingReserve } from './budget.ts';
import type { StepContext } from './context.ts';

const STRUCK = 'What rests on struck evidence was kept off the board.';

interface Call extends Pick<TurnSlot, 'sealed' | 'cutShortBy' | 'hearsPeople' | 'onlyListens'> {
  seat: Seat;
  turn: number;
  task: SeatTask;
}

/** Every model seat proposes at once, on an empty board, while the analysts report. */
export async function answerBlind(context: StepContext, debate: Debate): Promise<Move[]> {
  const { host, bundles } = context;
  const { panel } = host.session;
  const { comparison } = await bundles.open(debate.bundle);
  const moves = await callAtOnce(context, debate, openingSeats(panel, comparison), {
    turn: debate.nextTurn,
    task: { type: 'initial' },
  });
  if (!haveModelsFailed(panel, recordedTurns(await host.turns()), comparison.verdict)) return moves;
  return [...moves, await dismissModels(context, debate.nextTurn + moves.length)];
}

/** With nobody left to vote, the study's ranking is the result. */
async function dismissModels({ host }: StepContext, turn: number): Promise<Move> {
  const slot = { key: turnKey(turn, 'intake'), seat: MODERATOR, cutShortBy: [] };
  await host.turn<TurnData>(slot, async () => ({
    status: 'spoke',
    text: MODELS_FAILED,
    data: { ...NO_CONTRIBUTION, seats: [] },
  }));
  return { seat: MODERATOR, turn, actions: [], seats: [] };
}

export async function takeTurn(
  context: StepContext,
  debate: Debate,
): Promise<{ move: Move; wasAddressed: boolean }> {
  const speaker = nextSpeaker(debate);
  const seat = everySeat(context.host.session.panel, speaker ? [speaker.seat] : []).find(
    ({ id }) => id === speaker?.seat,
  );
  if (!speaker || !seat) throw new Error('A turn was scheduled with no seat to take it.');

  const wasAddressed = debate.addressed.length > 0;
  const hearsPeople = wasAddressed || seat.kind === 'model';
  const call = { seat, turn: debate.nextTurn, task: speaker.task, hearsPeople };
  const { slot, take } = seatTurn(context, debate, call);
  return { move: moveOf(await context.host.turn(slot, take), call.turn), wasAddressed };
}

/** Ballots are cast at once and sealed. They stay so while people vote. */
export async function castBallots(context: StepContext, debate: Debate): Promise<Move[]> {
  if (debate.board.hypotheses.length === 0) return [];
  const { host, bundles } = context;
  const { comparison } = await bundles.open(debate.bundle);
  const call: Omit<Call, 'seat'> = {
    turn: debate.nextTurn,
    task: { type: 'vote' },
    sealed: true,
    onlyListens: true,
    cutShortBy: ['skip'],
  };
  const voters = votingSeats(host.session.panel, debate.board);
  const whyWait: WhyWait<TurnData> = ({ given, missing }) => {
    const board = given.reduce(
      (soFar, { seat, data }) => applyTurn(soFar, { seat, turn: call.turn, actions: data.actions }),
      debate.board,
    );
    const ballots = missing.map((seat) => ({
      seat,
      actions: given.find((one) => one.seat === seat)?.data.actions ?? [],
    }));
    return couldChangeLeader(board, comparison, ballots) ? ballotsAwaited(host, missing) : null;
  };
  return callAtOnce(context, debate, voters, call, whyWait, ({ actions }, seat) => {
    // In a session that 0.1.0 began, analysts are voters too, and asking one again changes nothing.
    if (voters.find(({ id }) => id === seat)?.kind !== 'model') return null;
    const ids = leftOut(debate.board, actions);
    return ids.length > 0 ? `Its ballot took no stance on ${listed(ids)}.` : null;
  });
}

/** Reveals the ballots together. They are stored, so asking for them again calls no seat. */
export async function vote(context: StepContext, debate: Debate): Promise<Move[]> {
  const ballots = await castBallots(context, debate);
  await context.host.reveal(ballots.map(({ turn }) => turnKey(turn, 'vote')));
  return ballots;
}

/** `call.turn` is the number of the first seat's turn. */
async function callAtOnce(
  context: StepContext,
  debate: Debate,
  seats: readonly Seat[],
  call: Omit<Call, 'seat'>,
  whyWait: WhyWait<TurnData> = () => null,
  whatLacks?: WhatLacks<TurnData>,
): Promise<Move[]> {
  const planned = seats.map((seat, index) =>
    seatTurn(context, debate, {
      ...call,
      // Skipping a slow model must not cost the study's findings.
      ...(seat.kind === 'analyst' && { cutShortBy: [] }),
      seat,
      turn: call.turn + index,
      hearsPeople: seat.kind === 'model',
    }),
  );
  const taken = await turnsTogether(context.host, planned, whyWait, whatLacks);
  return taken.map((one, index) => moveOf(one, call.turn + index));
}

function moveOf(taken: Turn<TurnData>, turn: number): Move {
  return { seat: taken.seat, turn, actions: taken.status === 'spoke' ? taken.data.actions : [] };
}

function seatTurn(context: StepContext, debate: Debate, call: Call): PlannedTurn<TurnData> {
  const { seat, turn, task, ...options } = call;
  const mustLeaveReserve = seat.kind === 'model' && task.type !== 'vote';
  const holdBack = mustLeaveReserve ? () => closingReserve(context) : undefined;
  const slot = { key: turnKey(turn, task.type), seat: seat.id, holdBack, ...options };
  return {
    slot,
    take: creditingFallback(async (turnContext) => {
      const brief = await briefFor(context, debate, call);
      const draft = await speak(context, seat, brief, turnContext);
      if (draft.status !== 'spoke') return draft;
      const facts = factsAfter(brief.facts, [draft.data]);
      const standing = draft.data.actions.flatMap((action) =>
        withoutStruck(action, facts, brief.struck),
      );
      const actions = admitted(standing, debate.board, brief);
      const wasStruck = JSON.stringify(standing) !== JSON.stringify(draft.data.actions);
      return {
        ...draft,
        text: wasStruck ? `${draft.text}\n\n${STRUCK}` : draft.text,
        data: { ...draft.data, actions, ...(wasStruck && { summary: STRUCK }) },
      };
    }),
  };
}

async function briefFor(
  { host, bundles, setup }: StepContext,
  debate: Debate,
  call: Call,
): Promise<ModelBrief> {
  const bundle = await bundles.open(debate.bundle);
  // A seat that speaks at the same time may have finished already. It stays unseen.
  const earlier = recordedTurns(await host.turns()).filter(({ turn }) => turn < debate.nextTurn);
  return {
    seat: call.seat.id,
    turn: call.turn,
    task: call.task,
    question: host.session.question,
    board: boardSeenBy(debate.board, call.seat.id),
    bundle,
    facts: factsAfter(bundle.facts, earlier),
    struck: setup.follows?.struck ?? [],
  };
}

async function speak(
  { models }: StepContext,
  seat: Seat,
  brief: ModelBrief,
  turn: TurnContext,
): Promise<TurnDraft<TurnData>> {
  if (seat.kind === 'model') {
    const reply = await takeModelTurn(seat, brief, turn, await models());
    if (!reply.ok) return { status: 'absent', text: reply.reason };
    const { text, ...data } = reply.value;
    return { status: 'spoke', text, data };
  }
  const { text, ...data } = runAnalyst(seat.method, brief);
  return { status: 'spoke', text, data };
}

/** The actions that fit the task and that the board accepts, so that the record holds no others. */
function admitted(actions: readonly BoardAction[], board: Board, brief: SeatBrief): BoardAction[] {
  const author = { seat: brief.seat, turn: brief.turn };
  const kept: BoardAction[] = [];
  let current = board;
  for (const action of actions) {
    const next = applyAction(current, action, author);
    if (!next.ok || !isAllowed(brief.task.type, action)) continue;
    kept.push(action);
    current = next.value;
  }
  return kept;
}
