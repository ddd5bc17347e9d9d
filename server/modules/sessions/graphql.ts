import { hasRoom } from '../../../schema/disk/room.ts';
import { withFieldNames } from '../../../schema/domain/data/setting-names.ts';
import {
  FULL_DISK,
  type Failure,
  type SessionStatus,
  type Wait,
  type WaitReason,
} from '../../../schema/domain/session/session.ts';
import { builder } from '../../graphql/builder.ts';
import { enumOf } from '../../graphql/enum-of.ts';
import { pageCost } from '../../graphql/relay-options.ts';
import { TeamRef } from '../accounts/teams/graphql.ts';
import { UserRef } from '../accounts/users/graphql.ts';
import { SessionKindRef, SessionPanelRef } from '../panels/graphql.ts';
import { type FailureNeed, needOf } from './failure-need.ts';
import { listSessions } from './list.ts';
import { PEOPLE_ABILITIES } from './people-policy.ts';
import { canDo, type SessionAction } from './policy.ts';
import { findSession } from './service.ts';
import { SessionRef } from './session-ref.ts';
import { titleOf } from './title.ts';

export const SessionStatusRef = enumOf<SessionStatus>(
  'SessionStatus',
  'Whether a session is under way.',
  {
    draft: 'It has not started. Its files and settings can change.',
    running: 'A worker has it, or will take it next.',
    paused: 'A person has paused it.',
    waiting:
      'It needs people, its models, web search, money, disk space or the storage bucket. `wait` says which.',
    concluded: 'It has its outcome.',
    failed: 'It stopped on a fault, and can be resumed. `failure` says which.',
  },
);

const WaitReasonRef = enumOf<WaitReason>('WaitReason', 'What a session waits for.', {
  review: 'For people to check how its files were read, and then resume it.',
  input: 'For people to give their input.',
  votes: 'For people to vote.',
  models:
    'For a provider to be back, a key or quota to be mended, or an answer that it cannot do without. It tries again at `deadline`, if it has one.',
  search:
    'For the web search to work, where citations are required and it is the only source. It tries again at `deadline`, if it has one.',
  budget: "For room in its team's monthly budget. It keeps trying by itself.",
  cap: 'For `raiseCap`, or for `endSession`, which votes on what has been said.',
  disk: 'For free space on the disk. It keeps trying by itself.',
  storage: 'For the storage bucket to be back. It keeps trying by itself.',
});

const FaultRef = enumOf<Failure['fault']>('Fault', 'Whose fault a failure is.', {
  input: 'Something in the files or settings, which the user can mend.',
  bug: "Moothall's own.",
});

const NeedRef = enumOf<FailureNeed>('FailureNeed', 'What a failed analysis needs to be told.', {
  stretch: 'It found one run. If that is a long series, mark the bad stretch with `after`.',
  total: 'It found a table of slices. Give the total or the rate as `target`.',
  setting: 'Another value for the setting of the analysis that the message names.',
});

export const WaitRef = builder.objectRef<Wait>('Wait').implement({
  description: 'What a waiting session waits for.',
  fields: (t) => ({
    waitsFor: t.expose('waitsFor', { type: WaitReasonRef, description: 'What it needs.' }),
    message: t.exposeString('message', {
      nullable: true,
      description: 'What is wrong, in words to show to the user. Null in a wait for people.',
    }),
    deadline: t.expose('deadline', {
      type: 'DateTime',
      nullable: true,
      description: 'When it goes on or tries again by itself, if ever.',
    }),
  }),
});

const FailureRef = builder.objectRef<Failure>('Failure').implement({
  description: 'Why a session failed.',
  fields: (t) => ({
    fault: t.expose('fault', { type: FaultRef, description: 'Whose fault it is.' }),
    needs: t.field({
      type: NeedRef,
      nullable: true,
      description: 'Null unless a setting of the analysis can mend it.',
      resolve: needOf,
    }),
    message: t.string({
      description: 'The cause, in words to show to the user. A setting is named by its field.',
      resolve: ({ message }) => withFieldNames(message),
    }),
    commandLineMessage: t.exposeString('message', {
      description: 'The same, with each setting named by its flag.',
    }),
  }),
});

const ABILITIES = {
  edit: 'Change its question, settings and panel, and correct the reading.',
  upload: 'Add and remove files.',
  start: 'Start it.',
  pause: 'Pause it.',
  resume: 'Resume it.',
  intervene: 'Speak to the panel or to a seat.',
  skip: 'Drop the current turn.',
  raiseCap: 'Give it a higher cap.',
  end: 'Send it straight to the vote.',
  copy: 'Make a draft from it.',
  archive: 'Archive it, or bring it back.',
  purge: 'Delete its files and traces.',
  readTraces: 'Read its full prompts and replies.',
  ...PEOPLE_ABILITIES,
} satisfies Record<Exclude<SessionAction, 'read'>, string>;

const SessionAbilitiesRef = builder
  .objectRef<(action: SessionAction) => boolean>('SessionAbilities')
  .implement({
    description: "What the viewer's role and the session's state allow just now.",
    fields: (t) =>
      Object.fromEntries(
        Object.entries(ABILITIES).map(([action, description]) => [
          action,
          t.boolean({ description, resolve: (may) => may(action as SessionAction) }),
        ]),
      ),
  });

builder.objectFields(SessionRef, (t) => ({
  team: t.field({ type: TeamRef, description: 'Whose it is.', resolve: ({ teamId }) => teamId }),
  kind: t.expose('kind', { type: SessionKindRef, description: 'What its panel is asked.' }),
  question: t.exposeString('question', { description: 'The question.' }),
  title: t.string({
    description: 'For a list: the question and, where that is the default one, the files.',
    resolve: (session, _args, context) => titleOf(context, session),
  }),
  panel: t.expose('panel', { type: SessionPanelRef, description: 'Who sits in it.' }),
  status: t.expose('status', { type: SessionStatusRef, description: 'Whether it is under way.' }),
  phase: t.expose('phase', {
    type: 'Phase',
    nullable: true,
    description: 'How far it has come. Null before it starts.',
  }),
  wait: t.field({
    type: WaitRef,
    nullable: true,
    description: 'Null unless it is waiting, or is running but stands still on a full disk.',
    // A full disk has no room to record that it is full.
    resolve: ({ status, wait }, _args, { runtime }) =>
      status === 'running' && !hasRoom(runtime.dataFolder)
        ? { ...FULL_DISK, deadline: null }
        : wait,
  }),
  failure: t.expose('failure', {
    type: FailureRef,
    nullable: true,
    description: 'Null unless it has failed.',
  }),
  lastSeq: t.exposeInt('lastSeq', {
    description: 'The end of its log. Follow on from here with `events(after:)`.',
  }),
  createdBy: t.field({
    type: UserRef,
    nullable: true,
    description: 'Who made it.',
    resolve: ({ createdById }) => createdById,
  }),
  createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
  startedAt: t.expose('startedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When it was started.',
  }),
  concludedAt: t.expose('concludedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When it concluded.',
  }),
  archivedAt: t.expose('archivedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When it was archived.',
  }),
  purgedAt: t.expose('purgedAt', {
    type: 'DateTime',
    nullable: true,
    description: 'When its files and traces were deleted.',
  }),
  viewerCan: t.field({
    type: SessionAbilitiesRef,
    description: 'Which buttons to show.',
    resolve:
      (session, _args, { viewer }) =>
      (action: SessionAction) =>
        canDo(viewer, action, session),
  }),
}));

const SessionFilter = builder.inputType('SessionFilter', {
  description: 'Which sessions to list. Every condition that is given must hold.',
  fields: (t) => ({
    status: t.field({ type: [SessionStatusRef], description: 'In any of these.' }),
    kind: t.field({
      type: SessionKindRef,
      description: 'Of this kind. Follow-ups are listed only when this asks for them.',
    }),
    waitsFor: t.field({ type: WaitReasonRef, description: 'Waiting for this.' }),
    awaitsMyVote: t.boolean({ description: 'Open for votes, and without a ballot of the viewer.' }),
    createdById: t.id({ description: 'Made by this user.' }),
    words: t.string({
      description:
        "With these words in the question, a file's name or a message. Part of a word will do, which in a message must be its start.",
    }),
    archived: t.boolean({ description: 'The archived ones in place of the others.' }),
  }),
});

builder.queryFields((t) => ({
  session: t.field({
    type: SessionRef,
    nullable: true,
    description: "A session of one of the viewer's teams. Null for any other.",
    args: { id: t.arg.id({ required: true, description: "The session's id." }) },
    resolve: (_root, { id }, context) => findSession(context, id),
  }),
  sessions: t.connection(
    {
      type: SessionRef,
      description: "A team's sessions, newest first.",
      complexity: pageCost,
      args: {
        teamId: t.arg.id({ description: "Left out, the viewer's first team." }),
        filter: t.arg({ type: SessionFilter, description: 'Left out, all that are not archived.' }),
      },
      resolve: (_root, args, context) => listSessions(context, args),
    },
    { name: 'SessionConnection' },
    { name: 'SessionEdge' },
  ),
}));
