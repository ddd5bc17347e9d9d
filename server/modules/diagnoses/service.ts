import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { chooseCap, createSession } from '../../../orchestrator/index.ts';
import type { Session } from '../../../schema/db/sessions.ts';
import { diagnosisSetupSchema } from '../../../schema/domain/diagnosis-setup.ts';
import { InputError } from '../../../schema/domain/input-error.ts';
import { personOf, transact, type Context } from '../../context.ts';
import { overlaid, parseInput } from '../../input.ts';
import { WrongStateError } from '../../refusals.ts';
import { seatPanel, type PanelChoice } from '../panels/service.ts';
import { assertReady, LONGEST_TEXT, send } from '../sessions/commands.ts';
import { changeSession, getSession } from '../sessions/service.ts';
import { estimateOf } from '../spending/estimate.ts';
import { teamIdFor } from '../teams/service.ts';

/** The caps that people asked for are kept, so that a change of panel moves only a default one. */
const StoredSetup = diagnosisSetupSchema.extend({
  maxCostUsd: z.number().nonnegative().optional(),
  maxUnpricedTokens: z.int().nonnegative().optional(),
});
export type StoredSetup = z.infer<typeof StoredSetup>;

const Settings = StoredSetup.extend({
  question: z
    .string()
    .trim()
    .min(1, 'Must not be empty')
    .max(LONGEST_TEXT)
    .default('What went wrong?'),
});

export interface DiagnosisInput {
  question?: string | null;
  analysis?: object | null;
  readingSettings?: unknown;
  participation?: object | null;
  panel?: PanelChoice | null;
}

type Draft = Pick<Session, 'question' | 'panel' | 'cap'> & { setup: StoredSetup };

export function setupOf({ setup }: Pick<Session, 'setup'>): StoredSetup {
  return StoredSetup.parse(setup);
}

async function draftOf(
  context: Context,
  teamId: string,
  input: DiagnosisInput,
  earlier?: Session,
): Promise<Draft> {
  const { panel: choice, analysis, readingSettings: reading, participation, ...rest } = input;
  const before = earlier && { ...setupOf(earlier), question: earlier.question };
  const { question, ...setup } = parseInput(Settings, {
    ...overlaid(before, rest),
    participation: overlaid(participation === null ? {} : before?.participation, participation),
    analysis: overlaid(analysis === null ? {} : before?.analysis, { ...analysis, reading }),
  });

  const of = { teamId, kind: 'diagnosis' } as const;
  const panel =
    earlier && choice === undefined ? earlier.panel : await seatPanel(context, of, choice ?? {});
  const estimate = await estimateOf(context, { ...of, panel, setup });
  const cap = chooseCap(estimate, {
    usd: setup.maxCostUsd,
    unpricedTokens: setup.maxUnpricedTokens,
  });
  return { question, setup, panel, cap };
}

export async function createDiagnosis(
  context: Context,
  team: string | null | undefined,
  input: DiagnosisInput,
): Promise<Session> {
  const teamId = teamIdFor(context, 'contribute', team);
  const draft = { ...(await draftOf(context, teamId, input)), teamId, by: personOf(context) };
  return transact(context, (em) =>
    createSession(context.runtime, { ...draft, kind: 'diagnosis' }, em),
  );
}

export function updateDiagnosis(
  context: Context,
  id: string,
  input: DiagnosisInput,
  { start }: { start: boolean },
): Promise<Session> {
  return editDiagnosis(context, id, () => ({ input, start }));
}

export async function editDiagnosis(
  context: Context,
  id: string,
  plan: (session: Session) => { input: DiagnosisInput; start: boolean },
): Promise<Session> {
  const found = await getSession(context, 'edit', id);
  if (found.kind !== 'diagnosis') throw new InputError('That session is no diagnosis.');
  const { input, start } = plan(found);
  const before = contentOf(found);
  const draft = revised(await draftOf(context, found.teamId, input, found), found);
  if (start)
    await assertReady(context, { ...draft, id: found.id, teamId: found.teamId, kind: found.kind });

  return changeSession(context, 'edit', found, async ({ em, session, append }) => {
    if (!isDeepStrictEqual(contentOf(session), before))
      throw new WrongStateError(
        'Someone has just changed this session. Look at it again, then retry.',
      );
    Object.assign(session, draft);
    append({ type: 'edited', ...draft, by: personOf(context) });
    if (start)
      await send(context, em, session, { type: session.status === 'draft' ? 'start' : 'resume' });
  });
}

function contentOf({ question, setup, panel }: Session): object {
  return { question, setup, panel };
}

/** A new revision has the files read and reviewed again, even when it only takes a correction back. */
function revised(draft: Draft, earlier: Session): Draft {
  if (isDeepStrictEqual(draft.setup.analysis, setupOf(earlier).analysis)) return draft;
  return { ...draft, setup: { ...draft.setup, revision: draft.setup.revision + 1 } };
}
