import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { chooseCap, createSession } from '../../../orchestrator/index.ts';
import type { Session } from '../../../schema/db/sessions.ts';
import { withoutCitations } from '../../../schema/domain/decision/check-argument.ts';
import { decisionSetupSchema, type DecisionSetup } from '../../../schema/domain/decision/setup.ts';
import { InputError } from '../../../schema/domain/input-error.ts';
import { addendumInWords, outcomeInBrief } from '../../../schema/domain/outcome.ts';
import { personOf, transact, type Context } from '../../context.ts';
import { overlaid, parseInput } from '../../input.ts';
import { WrongStateError } from '../../refusals.ts';
import { addendaOf } from '../addenda/service.ts';
import { getOutcome } from '../outcomes/service.ts';
import { seatPanel, type PanelChoice } from '../panels/service.ts';
import { LONGEST_TEXT } from '../sessions/commands.ts';
import { changeSession, getSession } from '../sessions/service.ts';
import { estimateOf } from '../spending/estimate.ts';
import { teamIdFor } from '../teams/service.ts';

/** The caps that people asked for are kept, so that a change of panel moves only a default one. */
const StoredSetup = decisionSetupSchema.extend({
  maxCostUsd: z.number().nonnegative().optional(),
  maxUnpricedTokens: z.int().nonnegative().optional(),
});
export type StoredSetup = z.infer<typeof StoredSetup>;

export const Question = z
  .string('Ask a question')
  .trim()
  .min(1, 'Must not be empty')
  .max(LONGEST_TEXT);
const Settings = StoredSetup.extend({ question: Question });

const LINES_OF_EARLIER_OUTCOME = 20;

export interface DecisionInput {
  rules?: object | null;
  participation?: object | null;
  panel?: PanelChoice | null;
  followsId?: string | null;
}

type Draft = Pick<Session, 'question' | 'panel' | 'cap'> & { setup: StoredSetup };

export function setupOf({ setup }: Pick<Session, 'setup'>): StoredSetup {
  return StoredSetup.parse(setup);
}

async function earlierOutcome(
  context: Context,
  teamId: string,
  id: string,
): Promise<DecisionSetup['follows']> {
  const earlier = await getSession(context, 'followUp', id);
  const { report } = await getOutcome(context, earlier);
  if (earlier.teamId !== teamId || report.kind === 'followUp')
    throw new InputError('A decision follows a diagnosis or a decision of its own team.');
  const findings = outcomeInBrief(report).slice(0, LINES_OF_EARLIER_OUTCOME);
  const addenda = (await addendaOf(context, earlier.id)).map(addendumInWords);
  return {
    session: earlier.id,
    outcome: findings.toSpliced(2, 0, ...addenda).map(withoutCitations),
  };
}

async function draftOf(
  context: Context,
  teamId: string,
  input: DecisionInput,
  earlier?: Session,
): Promise<Draft> {
  const { panel: choice, rules, participation, followsId, ...rest } = input;
  const before = earlier && { ...setupOf(earlier), question: earlier.question };
  const follows = followsId && (await earlierOutcome(context, teamId, followsId));
  const { question, ...setup } = parseInput(Settings, {
    ...overlaid(before, { ...rest, follows }),
    rules: overlaid(rules === null ? {} : before?.rules, rules),
    participation: overlaid(participation === null ? {} : before?.participation, participation),
  });
  const of = { teamId, kind: 'decision' } as const;
  const panel =
    earlier && choice === undefined ? earlier.panel : await seatPanel(context, of, choice ?? {});
  const estimate = await estimateOf(context, { ...of, panel, setup });
  const cap = chooseCap(estimate, {
    usd: setup.maxCostUsd,
    unpricedTokens: setup.maxUnpricedTokens,
  });
  return { question, setup, panel, cap };
}

export async function createDecision(
  context: Context,
  team: string | null | undefined,
  input: DecisionInput,
): Promise<Session> {
  const teamId = teamIdFor(context, 'contribute', team);
  const draft = { ...(await draftOf(context, teamId, input)), teamId, by: personOf(context) };
  return transact(context, (em) =>
    createSession(context.runtime, { ...draft, kind: 'decision' }, em),
  );
}

export async function updateDecision(
  context: Context,
  id: string,
  input: DecisionInput,
): Promise<Session> {
  const found = await getSession(context, 'edit', id);
  if (found.kind !== 'decision') throw new InputError('That session is no decision.');
  const contentOf = ({ question, setup, panel }: Session): object => ({ question, setup, panel });
  const before = contentOf(found);
  const draft = await draftOf(context, found.teamId, input, found);
  return changeSession(context, 'edit', found, ({ session, append }) => {
    if (!isDeepStrictEqual(contentOf(session), before))
      throw new WrongStateError(
        'Someone has just changed this session. Look at it again, then retry.',
      );
    Object.assign(session, draft);
    append({ type: 'edited', ...draft, by: personOf(context) });
  });
}
