import { InputError } from '../../../schema/domain/common/input-error.ts';
import { type Dataset, NO_DATA } from '../../../schema/domain/data/dataset.ts';
import type { Correction } from '../../../schema/domain/data/reading-settings.ts';
import { RATE_OF_COUNTER } from '../assemble/signals/counters.ts';
import { studyInputOf } from '../assemble/study-input-of.ts';
import { readJson } from '../bundle/format/bundle-files.ts';
import { PATHS } from '../bundle/format/layout.ts';
import { readManifest } from '../bundle/format/manifest.ts';
import { readFindings, readOutline } from '../bundle/format/read-findings.ts';
import { chooseGoodRuns } from '../bundle/good-runs/choose.ts';
import { goodRunsSchema } from '../bundle/good-runs/schema.ts';
import { type GoodRuns, studyGoodRuns } from '../bundle/good-runs/study.ts';
import { assertUnchanged, readDataset } from '../bundle/open-bundle.ts';
import type { StudyInput } from '../study/study-input.ts';

const DOCUMENTS = [PATHS.summary, PATHS.comparison, PATHS.dataset];
const SAMPLES = [PATHS.table('samples'), PATHS.table('run_values')];

/** How the good runs were read, so that new ones can be read alike. */
export interface Terms extends Pick<Dataset, 'clock' | 'signals'> {
  /** The signals that are the rates of counters. */
  counters: ReadonlySet<string>;
}

export interface Baseline {
  good: GoodRuns;
  /** The bundle's target and declared roles. */
  input: Omit<StudyInput, 'dataset'>;
  /** With the signals that a new run's own files can give. */
  terms: Terms;
  /** Those of the bundle's corrections that may hold for other files too. */
  corrections: Correction[];
}

/** Reads what analysis learned of a bundle's good runs, and none of their samples. */
export async function readBaseline(folder: string): Promise<Baseline> {
  const { settings, files } = await readManifest(folder);
  const paths = files.map(({ path }) => path);
  const isStored = paths.includes(PATHS.goodRuns);
  const needed = [...DOCUMENTS, ...(isStored ? [PATHS.goodRuns] : SAMPLES)];
  await assertUnchanged(folder, { files: files.filter(({ path }) => needed.includes(path)) });
  const analysis = { ...(await readFindings(folder)), settings };
  const outline = await readOutline(folder);
  const chosen = chooseGoodRuns(outline, analysis);
  if (!chosen) {
    const why = analysis.comparison.study === 'runs' ? '' : ': its study is not of runs';
    throw new InputError(
      `The bundle holds no good runs to check against${why}. Make one with: moothall analyze GOOD_RUNS --study runs`,
    );
  }

  const input = studyInputOf({ ...analysis, dataset: { ...NO_DATA, signals: outline.signals } });
  // A bundle of release 0.1.0 has only the samples.
  const fromSamples = async (): Promise<GoodRuns> => {
    const runs = [...chosen.good, ...chosen.witnesses];
    const dataset = await readDataset(folder, paths, outline, runs);
    return studyGoodRuns({ ...input, dataset }, chosen);
  };
  const counted = outline.derived.filter(
    ({ run, derivation }) => derivation === RATE_OF_COUNTER && chosen.good.includes(run),
  );
  return {
    good: await (isStored ? readJson(folder, PATHS.goodRuns, goodRunsSchema) : fromSamples()),
    input: { ...input, isSelfChosen: false },
    terms: {
      clock: outline.clock,
      signals: outline.signals.filter(({ durationOf }) => !durationOf),
      counters: new Set(counted.map(({ signal }) => signal)),
    },
    corrections: settings.reading.corrections.filter(isAboutNotation),
  };
}

/** A new file may have an old one's name, but not its cells or its runs. */
function isAboutNotation({ cell, extracted, run, runs, signal }: Correction): boolean {
  return (cell ?? extracted ?? run ?? runs ?? signal) === undefined;
}
