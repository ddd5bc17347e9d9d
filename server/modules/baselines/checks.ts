import { join } from 'node:path';
import { checkInTurn } from '../../../orchestrator/index.ts';
import { BaselineFile, RunCheck } from '../../../schema/db/baselines.ts';
import type { Session } from '../../../schema/db/sessions.ts';
import { InputError } from '../../../schema/domain/common/input-error.ts';
import { listed } from '../../../schema/domain/common/wording.ts';
import type { CheckReport } from '../../../schema/domain/diagnosis/run-check.ts';
import { permitted, type Permission } from '../../auth/team-policy.ts';
import { isId } from '../../common/input.ts';
import { NotFoundError, WrongStateError } from '../../common/refusals.ts';
import { batched } from '../../request/batched.ts';
import { personOf, viewerOf, type Context } from '../../request/context.ts';
import { newDiagnosis } from '../diagnoses/service.ts';
import type { PanelChoice } from '../panels/service.ts';
import { createWithFiles } from '../sessions/drafts/create-with-files.ts';
import { withStaging } from '../sessions/files/staging.ts';
import { assertAffordable } from '../sessions/spending/estimate.ts';
import { changeBaseline, type FileSet, filesOf, layOut, outdate, withFiles } from './files.ts';
import { getBaseline } from './service.ts';
import { bundlesOf, hidingDataFolder, studyOf } from './study.ts';

/** A scheduler makes checks without end, so a new one drops the oldest. */
export const CHECKS_KEPT = 50;

const NEWEST_FIRST = { orderBy: { createdAt: 'desc', id: 'desc' } } as const;

export const checksOf = batched<RunCheck[]>(async ({ em }, ids) => {
  const checks = await em.find(RunCheck, { baselineId: ids }, NEWEST_FIRST);
  return (id) => checks.filter(({ baselineId }) => baselineId === id);
});

export async function getCheck(
  context: Context,
  permission: Permission,
  id: string,
): Promise<RunCheck> {
  const found = isId(id) ? await context.em.findOne(RunCheck, id, { refresh: true }) : null;
  return permitted(viewerOf(context), permission, found, 'check');
}

export function fileSetOf({ id, baselineId }: RunCheck): FileSet {
  return { baselineId, checkId: id };
}

function reportOf({ report }: RunCheck): CheckReport {
  if (!report)
    throw new WrongStateError('Its files have not been checked since they last changed.');
  return report;
}

export async function createCheck(context: Context, baselineId: string): Promise<RunCheck> {
  const { id, teamId } = await getBaseline(context, 'contribute', baselineId);
  return changeBaseline(context, id, async (em, _baseline, discard) => {
    const oldest = await em.find(
      RunCheck,
      { baselineId: id },
      { ...NEWEST_FIRST, offset: CHECKS_KEPT - 1 },
    );
    const dropped = oldest.map((check) => check.id);
    await discard(await em.find(BaselineFile, { checkId: dropped }));
    await em.nativeDelete(RunCheck, { id: dropped });
    const check = em.create(RunCheck, {
      teamId,
      baselineId: id,
      createdBy: personOf(context),
      revision: 0,
    });
    await em.flush();
    return check;
  });
}

/** It may be run again, as when a run that is still going has grown. */
export async function runCheck(
  context: Context,
  id: string,
  isFinished: boolean,
): Promise<RunCheck> {
  const check = await getCheck(context, 'contribute', id);
  const { baselineId, revision } = check;
  const files = await filesOf(context, fileSetOf(check));
  if (files.length === 0) throw new InputError('A check needs files. Upload some first.');
  const { bundle } = await studyOf(context, await getBaseline(context, 'contribute', baselineId));

  const report = await withStaging(context, async (staging) => {
    await layOut(context, files, staging);
    const against = join(bundlesOf(context, baselineId), bundle);
    await context.runtime.files.fetch(against);
    const job = { paths: [staging], against, isFinished };
    return checkInTurn(job).catch(hidingDataFolder(context));
  });
  return changeBaseline(context, baselineId, async (em) => {
    const current = await em.findOne(RunCheck, check.id, { refresh: true });
    if (current?.revision !== revision)
      throw new WrongStateError('Its files were changed while they were being checked. Try again.');
    current.report = report;
    return current;
  });
}

export async function deleteCheck(context: Context, id: string): Promise<void> {
  const check = await getCheck(context, 'contribute', id);
  await changeBaseline(context, check.baselineId, async (em, _baseline, discard) => {
    await discard(await em.find(BaselineFile, fileSetOf(check)));
    await em.nativeDelete(RunCheck, { id: check.id });
  });
}

/** Its files become the baseline's, and the check is gone. Gives the baseline's id. */
export async function addCheckToBaseline(context: Context, id: string): Promise<string> {
  const found = await getCheck(context, 'contribute', id);
  const { baselineId } = found;
  await changeBaseline(context, baselineId, async (em, baseline, discard) => {
    const check = await em.findOne(RunCheck, found.id, { refresh: true });
    if (!check) throw new NotFoundError('check');
    const unfit = reportOf(check).runs.filter(
      ({ verdict, soFar }) => soFar ?? verdict === 'not-comparable',
    );
    if (unfit.length > 0) {
      throw new WrongStateError(
        `Only whole runs that could be compared can join the good ones, unlike ${listed(unfit.map(({ name }) => name))}.`,
      );
    }
    const good = await em.find(BaselineFile, { baselineId, checkId: null });
    const all = withFiles(context, good, await em.find(BaselineFile, fileSetOf(check)));
    await discard(good.filter((file) => !all.includes(file)));
    for (const file of all) file.checkId = null;
    await outdate(em, baseline);
    await em.flush();
    await em.nativeDelete(RunCheck, { id: check.id });
  });
  return baselineId;
}

/** Starts a diagnosis of one checked run, on the check's files and the baseline's. */
export async function diagnoseCheck(
  context: Context,
  id: string,
  { run: name, panel }: { run: string; panel?: PanelChoice | null },
): Promise<Session> {
  const check = await getCheck(context, 'contribute', id);
  const run = reportOf(check).runs.find((each) => each.name === name);
  if (!run) throw new InputError(`The check has no run called ${name}.`);
  if (run.verdict === 'not-comparable')
    throw new InputError(`${name} cannot be compared. ${run.reason}`);
  const baseline = await getBaseline(context, 'contribute', check.baselineId);
  const { goodRuns } = await studyOf(context, baseline);
  const { reading, target } = baseline.settings;

  const good = await filesOf(context, { baselineId: baseline.id, checkId: null });
  const files = withFiles(context, good, await filesOf(context, fileSetOf(check)));
  // That a run is not over yet is no cause of anything.
  const notOver = (run.soFar?.growing ?? []).map((signal) => ({
    author: personOf(context).name,
    signal,
    role: 'label',
  }));
  const draft = await newDiagnosis(context, check.teamId, {
    question: `Why does ${name} differ from the good runs of ${baseline.name}?`,
    analysis: {
      study: 'runs',
      suspect: [name],
      baseline: goodRuns.filter((each) => each !== name),
      target,
    },
    readingSettings: { ...reading, corrections: [...reading.corrections, ...notOver] },
    panel,
  });
  await assertAffordable(context, draft);
  return createWithFiles(
    context,
    draft,
    async ({ uploads }) => {
      await layOut(context, files, uploads);
      return files.map(({ name, bytes, sha256 }) => ({ part: 'files', name, bytes, sha256 }));
    },
    { start: true },
  );
}
