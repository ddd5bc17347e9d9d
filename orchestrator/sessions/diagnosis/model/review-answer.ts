import { listed } from '../../../../schema/domain/common/wording.ts';
import type { BoardAction, Hypothesis } from '../../../../schema/domain/diagnosis/board.ts';
import { isAllowed } from '../../../../schema/domain/diagnosis/debate-rules.ts';
import { leftOut } from '../../../../schema/domain/diagnosis/ranking.ts';
import {
  type Claim,
  claimOf,
  type UnverifiedClaim,
} from '../../../../schema/domain/facts/claim.ts';
import { answerTo } from '../../../../schema/domain/session/answers.ts';
import type { Intervention } from '../../../../schema/domain/session/turn-context.ts';
import { AnswerReader } from '../../../agent/answer-reader.ts';
import type { Review } from '../../../agent/task.ts';
import { metricStatement } from '../../../agent/tools/measurements.ts';
import type { TurnEvidence } from '../../../agent/turn-evidence.ts';
import { asksSomething } from '../../shared/peoples-questions.ts';
import type { SeatBrief, SeatReply } from '../seat.ts';
import type { RequestAnswer, SeatAnswer } from './answer.ts';
import { hypothesisMeant, statementsOn } from './hypothesis-meant.ts';
import { CITES_NOTHING, reviewProposal } from './review-proposal.ts';
import { givenIn } from './sections.ts';

/** Findings and checks are code's alone. */
type SeatAction = Exclude<BoardAction, { type: 'reportFinding' | 'reportChecks' }>;

export type CheckedReply = Omit<SeatReply, 'consulted' | 'facts'>;

interface Reviewing {
  brief: SeatBrief;
  evidence: TurnEvidence;
  reader: AnswerReader;
  refused: UnverifiedClaim[];
}

/** Turns a model's answer into board actions. It goes back only when none of it can stand. */
export function reviewAnswer(
  answer: SeatAnswer,
  brief: SeatBrief,
  evidence: TurnEvidence,
  toAnswer: readonly Intervention[],
): Review<CheckedReply> {
  const reader = new AnswerReader(evidence, givenIn(brief.question, evidence));
  const reviewing: Reviewing = { brief, evidence, reader, refused: [] };
  const argued = [...proposalsOf(answer, reviewing), ...argumentsOf(answer, reviewing)];
  const cited = argued.flatMap(claimsOf).flatMap(({ statements = [] }) => statements);
  const actions = [
    ...argued,
    ...viewsOf(answer, reviewing, (words, hypothesis) =>
      reader.reading(words, [...cited, ...statementsOn(hypothesis)]),
    ),
    ...(answer.requests ?? []).map((request) => requestOf(request, reviewing)),
  ].filter((action) => isAllowed(brief.task.type, action));

  const summary = reader.reading(answer.summary ?? '', cited);
  const said = reader.cited(answer.answer?.reading ?? '', answer.answer?.statements);
  const toPeople = toAnswer.length > 0 ? answerTo(toAnswer, said.text, said.statements) : null;
  const { refused } = reviewing;
  const words = [toPeople?.text, summary, ...actions.map(inWords)].filter(Boolean).join('\n\n');
  const silence = refused.length > 0 ? 'Code refused all of it.' : 'Nothing to add.';
  return {
    outcome: {
      text: words || silence,
      summary: words ? summary : silence,
      actions,
      unverified: refused,
      ...(toPeople && { answer: toPeople }),
    },
    problems: [
      ...(actions.length === 0 ? refused.map(({ claim, reason }) => `"${claim}": ${reason}`) : []),
      ...(brief.task.type === 'vote' ? missingStances(actions, brief) : []),
      ...(asksSomething(toAnswer) && said.text === ''
        ? ['A person asked a question. Answer it in the field "answer".']
        : []),
    ],
  };
}

function proposalsOf(
  { proposals = [] }: SeatAnswer,
  { reader, brief, refused }: Reviewing,
): SeatAction[] {
  return proposals.flatMap((written): SeatAction[] => {
    const reviewed = reviewProposal(written, reader, brief.bundle);
    refused.push(...reviewed.refused);
    return reviewed.proposal ? [{ type: 'propose', ...reviewed.proposal }] : [];
  });
}

/** Nobody can argue with what is not on the board. */
function meant(
  id: string,
  words: string,
  { brief, reader, refused }: Reviewing,
): Hypothesis | undefined {
  const found = hypothesisMeant(brief.board, id);
  if (!found)
    refused.push({ claim: reader.reading(words, []), reason: 'It names no open hypothesis.' });
  return found;
}

function argumentsOf(
  { evidence = [], rejections = [], stances = [] }: SeatAnswer,
  reviewing: Reviewing,
): SeatAction[] {
  const { reader, refused } = reviewing;
  // A small model may argue for rejecting what it supports in the same answer.
  const meantRejections = rejections.filter(
    ({ hypothesis }) =>
      !stances.some((one) => one.hypothesis === hypothesis && one.stance === 'support'),
  );
  return [...evidence, ...meantRejections].flatMap((written): SeatAction[] => {
    const hypothesis = meant(written.hypothesis, written.reading, reviewing)?.id;
    if (!hypothesis) return [];
    const { text: reading, statements } = reader.cited(written.reading, written.statements);
    if (statements.length === 0) {
      refused.push({ claim: reading, reason: CITES_NOTHING });
      return [];
    }
    const { bearing, knowledge = '' }: Partial<(typeof evidence)[number]> = written;
    const claim = claimOf(statements, { reading, knowledge: reader.aside(knowledge) });
    return [
      bearing
        ? { type: 'addEvidence', hypothesis, bearing, ...claim }
        : { type: 'argueRejection', hypothesis, ...claim },
    ];
  });
}

function viewsOf(
  { stances = [], merges = [] }: SeatAnswer,
  reviewing: Reviewing,
  readingOn: (words: string, hypothesis: Hypothesis) => string,
): SeatAction[] {
  return [
    ...merges.flatMap(({ reason, ...ids }): SeatAction[] => {
      const from = meant(ids.hypothesis, reason, reviewing);
      const into = from && meant(ids.into, reason, reviewing);
      if (!from || !into) return [];
      return [
        {
          type: 'proposeMerge',
          hypothesis: from.id,
          into: into.id,
          reason: readingOn(reason, from),
        },
      ];
    }),
    ...stances.flatMap(({ hypothesis, stance, reason }): SeatAction[] => {
      const on = meant(hypothesis, reason, reviewing);
      return on
        ? [{ type: 'updateStance', hypothesis: on.id, stance, reason: readingOn(reason, on) }]
        : [];
    }),
  ];
}

/** Code answers a request that names a signal. Any other is put to the people in the session. */
function requestOf(
  { request, hypothesis = '', signal, ...figure }: RequestAnswer,
  { brief, evidence, reader }: Reviewing,
): SeatAction {
  const answer = signal ? metricStatement(evidence, { signal, ...figure }) : undefined;
  return {
    type: 'requestData',
    hypothesis: hypothesisMeant(brief.board, hypothesis)?.id ?? null,
    request: reader.aside(request),
    answer: answer ? claimOf([answer]) : null,
  };
}

function missingStances(actions: readonly SeatAction[], { board }: SeatBrief): string[] {
  const missing = leftOut(board, actions);
  return missing.length > 0 ? [`You took no stance on ${listed(missing)}.`] : [];
}

function claimsOf(action: SeatAction): readonly Claim[] {
  if (action.type === 'propose') return action.evidence;
  return 'claim' in action ? [action] : [];
}

function claimInWords({ claim, reading }: Claim): string {
  return reading ? `${claim} Reading: ${reading}` : claim;
}

function inWords(action: SeatAction): string {
  switch (action.type) {
    case 'propose':
      return `Proposes: ${action.title.replace(/\.$/, '')}. ${action.evidence.map(claimInWords).join(' ')}`;
    case 'addEvidence':
      return `${action.bearing === 'for' ? 'For' : 'Against'} ${action.hypothesis}: ${claimInWords(action)}`;
    case 'argueRejection':
      return `Would reject ${action.hypothesis}: ${claimInWords(action)}`;
    case 'proposeMerge':
      return `Would merge ${action.hypothesis} into ${action.into}: ${action.reason}`;
    case 'updateStance':
      return `${action.hypothesis}, ${action.stance}: ${action.reason}`;
    case 'requestData':
      return `Asks: ${action.request} ${action.answer?.claim ?? 'The files cannot say, so this goes to the people in the session.'}`;
  }
}
