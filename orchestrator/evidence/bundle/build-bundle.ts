import { constants, copyFile, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flushAll } from '../../../schema/disk/durable.ts';
import { allEnded } from '../../../schema/domain/common/all-ended.ts';
import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import { assemble } from '../assemble/assemble.ts';
import type { UnreadableFile } from '../assemble/runs/roles.ts';
import { asInputError } from '../read/file-errors.ts';
import { type Findings, findingsOf } from './findings/findings.ts';
import { PATHS } from './format/layout.ts';
import { ANALYSIS_VERSION, writeManifest } from './format/manifest.ts';
import { SideThread } from './format/side-thread.ts';
import { storeSamples } from './format/store-samples.ts';
import { writeBundle } from './format/write-bundle.ts';
import { writeGoodRuns } from './good-runs/stored.ts';
import { bytesIn, type InputFile, listInputFiles, screenFiles } from './input-files.ts';
import { readOriginals } from './read-originals.ts';

export interface AnalysisRequest {
  /** Files, folders and zips. */
  paths: readonly string[];
  settings: AnalysisSettings;
  /** The bundle's folder. It may be missing, empty or an earlier bundle. */
  out: string;
  onProgress?: (line: string) => void;
}

/** For fewer, starting threads takes longer than the work that they would take on. */
const FEWEST_BYTES_FOR_THREADS = 16 * 2 ** 20;

interface Inputs {
  /** The copies among the bundle's originals. */
  files: InputFile[];
  refused: UnreadableFile[];
}

/** Fills the empty folder `out`. The same files and settings give the same bytes. */
export async function buildBundle(request: AnalysisRequest): Promise<void> {
  const { paths, settings, out } = request;
  const { usable, refused } = await screenFiles(await listInputFiles(paths));
  const isLarge = (await bytesIn(usable)) >= FEWEST_BYTES_FOR_THREADS;
  // DuckDB fetches samples through its thread's event loop, which drawing would hold up.
  const threads = { samples: new SideThread(), charts: new SideThread() };
  try {
    if (isLarge) for (const thread of Object.values(threads)) thread.start();
    // The copies are what is read, so a file that is still being written cannot differ from its bundle.
    const files: InputFile[] = [];
    for (const file of usable) files.push(await copyInto(join(out, PATHS.originals), file));
    const copies = files.map(({ path }) => path);
    const [hashes, { runs }] = await allEnded([
      isLarge ? threads.charts.run('whileReading', copies) : Promise.resolve(undefined),
      writeAnalysis(request, { files, refused }, threads),
    ]);
    const about = { analysisVersion: ANALYSIS_VERSION, runs, settings, refused };
    await allEnded([
      flushAll(join(out, PATHS.table('samples'))),
      writeManifest(out, about, hashes),
    ]);
  } finally {
    await Promise.all(Object.values(threads).map((thread) => thread.close()));
  }
}

async function writeAnalysis(
  { settings, out, onProgress }: AnalysisRequest,
  inputs: Inputs,
  threads: Record<'samples' | 'charts', SideThread>,
): Promise<Findings['summary']> {
  const originals = await readOriginals({
    ...inputs,
    unpackInto: join(out, PATHS.unpacked),
    settings: settings.reading,
    onProgress,
  });

  onProgress?.('Matching runs');
  const assembly = assemble(originals.tables, settings, originals.unreadable);
  async function writeFindings(): Promise<Findings> {
    onProgress?.('Comparing runs');
    const findings = findingsOf(originals, assembly, settings);
    onProgress?.('Writing the bundle');
    await allEnded([
      writeBundle(out, assembly, findings, threads.charts),
      writeGoodRuns(out, assembly.dataset, { ...findings, settings }),
    ]);
    return findings;
  }
  const [, { summary }] = await allEnded([
    storeSamples(out, assembly.dataset, threads.samples),
    writeFindings(),
  ]);
  return summary;
}

async function copyInto(folder: string, { path, name }: InputFile): Promise<InputFile> {
  const copy = join(folder, name);
  await mkdir(dirname(copy), { recursive: true });
  await copyFile(path, copy, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE).catch(
    asInputError(path),
  );
  return { path: copy, name };
}
