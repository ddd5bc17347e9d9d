import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { analyzeInTurn, readFindings, warningsOf } from '../../../orchestrator/index.ts';
import { Baseline, type BaselineStudy } from '../../../schema/db/baselines.ts';
import { InputError } from '../../../schema/domain/common/input-error.ts';
import { analysisSettingsSchema } from '../../../schema/domain/data/analysis-settings.ts';
import { runsWithRole } from '../../../schema/domain/data/dataset.ts';
import { WrongStateError } from '../../common/refusals.ts';
import type { Context } from '../../request/context.ts';
import { withStaging } from '../sessions/files/staging.ts';
import { filesOf, folderOf, layOut } from './files.ts';

export function bundlesOf(context: Context, baselineId: string): string {
  return join(folderOf(context, baselineId), 'bundles');
}

/** Passes on an error from reading files, without saying where the server keeps them. */
export function hidingDataFolder({ runtime }: Context): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replaceAll(runtime.dataFolder, '…'));
  };
}

/** Reads the good runs' files, unless that was done since they last changed. */
export async function studyOf(context: Context, baseline: Baseline): Promise<BaselineStudy> {
  if (baseline.study) return baseline.study;
  const { id, revision } = baseline;
  const files = await filesOf(context, { baselineId: id, checkId: null });
  if (files.length === 0)
    throw new InputError('The baseline has no good runs. Add their files first.');

  return withStaging(context, async (staging) => {
    const [input, out] = [join(staging, 'files'), join(staging, 'bundle')];
    await layOut(context, files, input);
    const settings = analysisSettingsSchema.parse({
      ...baseline.settings,
      study: 'runs',
      areAllGood: true,
    });
    await analyzeInTurn({ paths: [input], settings, out }).catch(hidingDataFolder(context));
    const { summary, comparison } = await readFindings(out);
    const study = {
      bundle: randomUUID(),
      goodRuns: summary.runs.filter(({ role }) => role !== 'excluded').map(({ name }) => name),
      // Analysis sets the most unusual runs against the rest, which shows a bad one among the good.
      oddRuns: comparison.verdict === 'abnormal' ? runsWithRole(summary, 'suspect') : [],
      warnings: warningsOf(summary),
    };

    // A study only saves work, so it is no part of the request's own change, and not in its `transact`.
    const bundles = bundlesOf(context, id);
    const store = context.runtime.files;
    return store.put(out, (placeAt) =>
      context.em.transactional(async (em) => {
        if (await em.nativeUpdate(Baseline, { id, revision, study: null }, { study })) {
          await store.keepOnly(bundles, [], em);
          await placeAt(join(bundles, study.bundle), em);
        }
        const stored = (await em.findOne(Baseline, id, { refresh: true }))?.study;
        if (!stored)
          throw new WrongStateError('The baseline was changed while it was being read. Try again.');
        return stored;
      }),
    );
  });
}
