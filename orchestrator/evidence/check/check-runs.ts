import { openAsBlob } from 'node:fs';
import { InputError } from '../../../schema/domain/common/input-error.ts';
import { unique } from '../../../schema/domain/common/lists.ts';
import { counted, listed } from '../../../schema/domain/common/wording.ts';
import { analysisSettingsSchema } from '../../../schema/domain/data/analysis-settings.ts';
import type { ReadingSettings } from '../../../schema/domain/data/reading-settings.ts';
import type { CheckReport } from '../../../schema/domain/diagnosis/run-check.ts';
import { warningsOf } from '../assemble/warnings.ts';
import { type InputFile, listInputFiles, screenFiles } from '../bundle/input-files.ts';
import { readOriginals } from '../bundle/read-originals.ts';
import { formatOf } from '../read/formats/file-formats.ts';
import { readBaseline } from './baseline.ts';
import { judgeRun } from './judge-run.ts';
import { assembleNewRuns, type NewRun } from './new-runs.ts';

const NAMES_SHOWN = 8;
const LINE_BY_LINE = /\.(csv|tsv|txt|dat)$/i;

export interface CheckRequest {
  /** The new runs: files, folders and zips. */
  paths: readonly string[];
  /** The folder of the bundle. */
  against: string;
  /** Whether the new runs have ended, so that a short one counts as cut short. */
  isFinished?: boolean;
  /** Corrections for the new files, on top of the bundle's. */
  reading?: ReadingSettings;
  /** An empty folder, for the files inside zips. */
  scratch: string;
  onProgress?: (line: string) => void;
}

/** Reads only the new files. What the good runs show was learned by analysis, and is in the bundle. */
export async function checkRuns(request: CheckRequest): Promise<CheckReport> {
  const { paths, against, isFinished = false, onProgress } = request;
  const { good, input, corrections, ...baseline } = await readBaseline(against);
  const settings = analysisSettingsSchema.parse({ study: 'runs', reading: request.reading });
  const { usable, refused } = await screenFiles(await listInputFiles(paths));
  const openFiles = await endingMidLine(usable);
  const originals = await readOriginals({
    files: usable,
    refused,
    unpackInto: request.scratch,
    settings: settings.reading,
    inherited: corrections,
    onProgress,
  });
  // It may be a run, or the part of one that shows the fault.
  const lost = originals.unreadable.filter(({ file }) => !formatOf(file).isDocument);

  const { runs, terms, files, doubts } = assembleNewRuns(originals, settings, baseline.terms);
  const warnings = warningsOf({
    files: [...files, ...originals.uses],
    doubts: [...doubts, ...originals.doubts],
  });
  if (runs.length === 0) throw new InputError(['The files hold no run.', ...warnings].join('\n'));
  const mentions = new Set(mereMentions(runs));
  const judged = runs.map((run) => {
    onProgress?.(`Checking ${run.name}`);
    return { run, checked: judgeRun(run, { good, input, terms, isFinished, openFiles }) };
  });
  const passedOver = judged.filter(
    ({ run, checked }) => mentions.has(run) && checked.verdict === 'not-comparable',
  );
  if (passedOver.length > 0) {
    const names = listed(
      passedOver.map(({ run }) => run.name),
      NAMES_SHOWN,
    );
    warnings.push(`Skipped ${names}: only tables that are shared with other runs were given.`);
  }
  if (good.runs.length < good.total) {
    const all = counted(good.total, 'good run');
    warnings.push(`Compared with a sample of ${good.runs.length} of the ${all}.`);
  }
  const unread = lost.map(({ file, message }) => ({
    name: file,
    verdict: 'not-comparable' as const,
    reason: message,
    soFar: null,
    signals: [],
    notCompared: [],
  }));
  return {
    goodRuns: good.runs.map(({ name }) => name),
    clock: terms.clock,
    runs: [
      ...judged.filter((one) => !passedOver.includes(one)).map(({ checked }) => checked),
      ...unread,
    ],
    warnings: unique(warnings),
  };
}

/** A table of all the batches so far also names those whose own files were not given. */
function mereMentions(runs: readonly NewRun[]): NewRun[] {
  const filesOf = ({ series }: NewRun): Set<string> =>
    new Set(series.values().flatMap(({ tracks }) => tracks.map(({ layout }) => layout.table.file)));
  const all = runs.map((run) => ({ run, files: filesOf(run) }));
  const isMention = (own: Set<string>): boolean =>
    own.size > 0 && all.some(({ files }) => files.size > own.size && own.isSubsetOf(files));
  return all.filter(({ files }) => isMention(files)).map(({ run }) => run);
}

async function endingMidLine(files: readonly InputFile[]): Promise<Set<string>> {
  const names = new Set<string>();
  for (const { path, name } of files.filter((file) => LINE_BY_LINE.test(file.name))) {
    const lastByte = await (await openAsBlob(path)).slice(-1).text();
    if (!/[\r\n]/.test(lastByte)) names.add(name);
  }
  return names;
}
