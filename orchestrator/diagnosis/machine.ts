import { assign, fromPromise, setup } from 'xstate';
import { reasonToStop } from '../../schema/domain/debate-rules.ts';
import type { Move } from '../../schema/domain/diagnosis-turns.ts';
import type { CommandEvent, WaitMeta } from '../runtime/session-kind.ts';
import {
  afterIntake,
  afterMoves,
  afterPlan,
  afterSpeaker,
  hasRunItsCourse,
  newDebate,
  nextSpeaker,
  stopped,
  type Debate,
  type Intake,
  type Plan,
  type Reading,
} from './debate.ts';

function notProvided(): Promise<never> {
  throw new Error('A step of the diagnosis machine was not provided.');
}

function theDebate({ context }: { context: Debate }): Debate {
  return context;
}

export const diagnosisMachine = setup({
  types: {
    context: {} as Debate,
    input: {} as Pick<Debate, 'review'>,
    events: {} as CommandEvent,
    meta: {} as WaitMeta,
  },
  actors: {
    analyze: fromPromise<Reading, Debate>(notProvided),
    takeIn: fromPromise<Intake, Debate>(notProvided),
    answerBlind: fromPromise<Move[], Debate>(notProvided),
    consolidate: fromPromise<Move[], Debate>(notProvided),
    planRound: fromPromise<Plan, Debate>(notProvided),
    takeTurn: fromPromise<{ move: Move; wasAddressed: boolean }, Debate>(notProvided),
    vote: fromPromise<Move[], Debate>(notProvided),
    synthesize: fromPromise<Move[], Debate>(notProvided),
    report: fromPromise<void, Debate>(notProvided),
  },
  actions: {
    fold: assign(({ context }, moves: Move[]) => afterMoves(context, moves)),
    stop: assign(({ context }) => stopped(context, reasonToStop(context))),
    end: assign(({ context }) => stopped(context, 'endedByPerson')),
    address: assign(({ context }, seat: string | null) => ({
      addressed: seat === null ? context.addressed : [...context.addressed, seat],
    })),
  },
  guards: {
    // A correction makes a new reading, which people see again; the same one means that they agree.
    needsReview: ({ context }, { bundle, revision }: Reading) =>
      context.review &&
      (context.bundle !== bundle || context.revision !== revision) &&
      context.stopReason === null,
    isStopped: ({ context }) => context.stopReason !== null,
    hasSpeaker: ({ context }) => nextSpeaker(context) !== null,
    hasRunItsCourse: ({ context }) => hasRunItsCourse(context),
  },
}).createMachine({
  id: 'diagnosis',
  context: ({ input }) => newDebate(input),
  on: {
    end: { actions: 'end' },
    intervene: { actions: { type: 'address', params: ({ event }) => event.seat } },
  },
  initial: 'analysis',
  states: {
    analysis: {
      invoke: {
        src: 'analyze',
        input: theDebate,
        onDone: [
          {
            guard: { type: 'needsReview', params: ({ event }) => event.output },
            target: 'review',
            actions: assign(({ event }) => event.output),
          },
          { target: 'intake', actions: assign(({ event }) => event.output) },
        ],
      },
    },
    review: {
      tags: 'waiting',
      meta: { waitsFor: 'review' },
      on: { resume: 'analysis', end: { target: 'analysis', actions: 'end' } },
    },
    intake: {
      invoke: {
        src: 'takeIn',
        input: theDebate,
        onDone: {
          target: 'initialAnalysis',
          actions: assign(({ context, event }) => afterIntake(context, event.output)),
        },
      },
    },
    initialAnalysis: {
      invoke: {
        src: 'answerBlind',
        input: theDebate,
        onDone: {
          target: 'consolidation',
          actions: { type: 'fold', params: ({ event }) => event.output },
        },
      },
    },
    consolidation: {
      invoke: {
        src: 'consolidate',
        input: theDebate,
        onDone: {
          target: 'crossExamination',
          actions: { type: 'fold', params: ({ event }) => event.output },
        },
      },
    },
    crossExamination: {
      initial: 'deciding',
      onDone: 'vote',
      states: {
        deciding: {
          always: [
            { guard: 'isStopped', target: 'over' },
            { guard: 'hasSpeaker', target: 'speaking' },
            { guard: 'hasRunItsCourse', target: 'over', actions: 'stop' },
            { target: 'planning' },
          ],
        },
        planning: {
          invoke: {
            src: 'planRound',
            input: theDebate,
            onDone: {
              target: 'deciding',
              actions: assign(({ context, event }) => afterPlan(context, event.output)),
            },
          },
        },
        speaking: {
          invoke: {
            src: 'takeTurn',
            input: theDebate,
            onDone: {
              target: 'deciding',
              actions: assign(({ context, event: { output } }) =>
                afterSpeaker(context, output.move, output.wasAddressed),
              ),
            },
          },
        },
        over: { type: 'final' },
      },
    },
    vote: {
      invoke: {
        src: 'vote',
        input: theDebate,
        onDone: {
          target: 'synthesis',
          actions: { type: 'fold', params: ({ event }) => event.output },
        },
      },
    },
    synthesis: {
      invoke: {
        src: 'synthesize',
        input: theDebate,
        onDone: {
          target: 'report',
          actions: { type: 'fold', params: ({ event }) => event.output },
        },
      },
    },
    report: { invoke: { src: 'report', input: theDebate, onDone: 'concluded' } },
    concluded: { type: 'final' },
  },
});
