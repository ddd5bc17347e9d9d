import { applyAction } from '../../../schema/domain/apply-action.ts';
import { boardSeenBy, type Board, type BoardAction } from '../../../schema/domain/board.ts';
import type { SeatTask } from '../../../schema/domain/contribution.ts';
import { isAllowed } from '../../../schema/domain/debate-rules.ts';
import {
  factsAfter,
  recordedTurns,
  turnKey,
  type TurnData,
} from '../../../schema/domain/diagnosis-turns.ts';
import type { Seat } from '../../../schema/domain/panel.ts';
import type { TurnContext, TurnDraft, TurnSlot } from '../../runtime/session-kind.ts';
import { runAnalyst } from '../analysts/run-analyst.ts';
import { nextSpeaker, type Debate, type Move } from '../debate.ts';
import type { SeatBrief } from '../seat.ts';
import type { StepContext } from './context.ts';

const CANNOT_READ = 'A built-in analyst cannot read messages, so it has run its test again.';

interface Call extends Pick<TurnSlot, 'sealed' | 'cutShortBy' | 'hearsPeople'> {
  seat: Seat;
  turn: number;
  task: SeatTask;
}

/** Every seat proposes at once, on an empty board. */
export function answerBlind(context: StepContext, debate: Debate): Promise<Move[]> {
  return callEverySeat(context, debate, { task: { type: 'initial' } });
}

export async function takeTurn(
  context: StepContext,
  debate: Debate,
): Promise<{ move: Move; wasAddressed: boolean }> {
  const speaker = nextSpeaker(debate);
  const seat = context.host.session.panel.seats.find(({ id }) => id === speaker?.seat);
  if (!speaker || !seat) throw new Error('A turn was scheduled with no seat to take it.');

  const wasAddressed = debate.addressed.length > 0;
  const hearsPeople = wasAddressed || seat.kind === 'model';
  const call = { seat, turn: debate.nextTurn, task: speaker.task, hearsPeople };
  return { move: await callSeat(context, debate, call), wasAddressed };
}

/** Ballots are cast at once and sealed, then revealed together. */
export async function vote(context: StepContext, debate: Debate): Promise<Move[]> {
  if (debate.board.hypotheses.length === 0) return [];
  const ballots = await callEverySeat(context, debate, {
    task: { type: 'vote' },
    sealed: true,
    cutShortBy: ['skip'],
  });
  await context.host.reveal(ballots.map(({ turn }) => turnKey(turn, 'vote')));
  return ballots;
}

function callEverySeat(
  context: StepContext,
  debate: Debate,
  call: Omit<Call, 'seat' | 'turn'>,
): Promise<Move[]> {
  return Promise.all(
    context.host.session.panel.seats.map((seat, index) =>
      callSeat(context, debate, {
        ...call,
        seat,
        turn: debate.nextTurn + index,
        hearsPeople: seat.kind === 'model',
      }),
    ),
  );
}

async function callSeat(context: StepContext, debate: Debate, call: Call): Promise<Move> {
  const { seat, turn, task, ...options } = call;
  const slot = { key: turnKey(turn, task.type), seat: seat.id, ...options };
  const taken = await context.host.turn<TurnData>(slot, async (turnContext) => {
    const brief = await briefFor(context, debate, call);
    const draft = await speak(seat, brief, turnContext);
    if (draft.status !== 'spoke') return draft;
    return {
      ...draft,
      data: { ...draft.data, actions: admitted(draft.data.actions, debate.board, brief) },
    };
  });
  return { seat: seat.id, turn, actions: taken.status === 'spoke' ? taken.data.actions : [] };
}

async function briefFor(
  { host, bundles }: StepContext,
  debate: Debate,
  call: Call,
): Promise<SeatBrief> {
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
  };
}

async function speak(
  seat: Seat,
  brief: SeatBrief,
  { interventions }: TurnContext,
): Promise<TurnDraft<TurnData>> {
  if (seat.kind === 'model') return { status: 'absent', text: 'No model is set up.' };
  const { text, ...data } = runAnalyst(seat.method, brief);
  return {
    status: 'spoke',
    text: interventions.length > 0 ? `${CANNOT_READ}\n\n${text}` : text,
    data,
  };
}

/** The actions that fit the task and that the board accepts, so that the record holds no others. */
function admitted(actions: readonly BoardAction[], board: Board, brief: SeatBrief): BoardAction[] {
  const author = { seat: brief.seat, turn: brief.turn };
  const kept: BoardAction[] = [];
  let current = board;
  for (const action of actions.flatMap((one) =>
    sparingTarget(one, brief.bundle.summary.target?.signal),
  )) {
    const next = applyAction(current, action, author);
    if (!next.ok || !isAllowed(brief.task.type, action)) continue;
    kept.push(action);
    current = next.value;
  }
  return kept;
}

/** What went wrong is never its own cause. */
function sparingTarget(action: BoardAction, target: string | undefined): BoardAction[] {
  if (action.type !== 'propose' || target === undefined || !action.signals.includes(target))
    return [action];
  const signals = action.signals.filter((signal) => signal !== target);
  return signals.length > 0 ? [{ ...action, signals }] : [];
}
