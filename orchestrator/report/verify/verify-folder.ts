import { join } from 'node:path';
import { z } from 'zod';
import type { DiagnosisOutcome, DiagnosisReport } from '../../../schema/domain/diagnosis-report.ts';
import type { LogEntry } from '../../../schema/domain/events.ts';
import { unique } from '../../../schema/domain/lists.ts';
import { counted } from '../../../schema/domain/wording.ts';
import { readManifest } from '../../evidence/bundle/format/manifest.ts';
import { loadBundle } from '../../evidence/bundle/open-bundle.ts';
import { verifyBundle } from '../../evidence/bundle/verify-bundle.ts';
import { checkChain, checkOutcome } from '../../runtime/log/log-chain.ts';
import { diagnosisDocument } from '../diagnosis/document.ts';
import { OUTPUT, readHashes, stateOf } from '../output-manifest.ts';
import { assertKnownFormat, readJson, readText } from '../read-stored.ts';
import { htmlPage } from '../render/html.ts';
import { renderMarkdown } from '../render/markdown.ts';
import { checkAgainstBundle } from './check-facts.ts';
import { checkPage } from './check-page.ts';
import { checkQuantities } from './check-quantities.ts';
import { checkVotes } from './check-votes.ts';
import { attempt, combined, type Findings } from './findings.ts';
import type { PageFormat } from './read-page.ts';

const REPORT_FORMAT = 1;
const aRecord = z.object({ formatVersion: z.literal(REPORT_FORMAT), session: z.string() });

export async function checkBundle(folder: string): Promise<Findings> {
  const { problems, files, facts } = await verifyBundle(folder);
  const checked = [
    `the hashes of the bundle’s ${counted(files, 'file')}`,
    `the bundle’s ${counted(facts, 'fact')}, recomputed from the original files`,
  ];
  return { checked, notes: [], problems };
}

/** The checks that name a changed value come before those that can only tell that something changed. */
export async function verifyOutputFolder(folder: string): Promise<Findings> {
  const hashes = await checkHashes(folder);
  const report = await readJson(join(folder, OUTPUT.report));
  const debate = await readJson(join(folder, OUTPUT.debate));
  assertKnownFormat(report, REPORT_FORMAT, join(folder, OUTPUT.report));
  const bundleFolder = join(folder, OUTPUT.bundle);
  const bundle = await attempt('The bundle', async () => {
    const findings = await checkBundle(bundleFolder);
    return { ...findings, problems: findings.problems.map((problem) => `bundle: ${problem}`) };
  });

  const unreadable = Object.entries({ [OUTPUT.report]: report, [OUTPUT.debate]: debate })
    .filter(([, stored]) => !aRecord.safeParse(stored).success)
    .map(([file]) => `${file} cannot be read as Moothall writes it.`);
  if (unreadable.length > 0) return combined([{ problems: unreadable }, bundle, hashes]);

  const outcome = { report, debate } as DiagnosisOutcome;
  return combined([
    bundle,
    await attempt('The report’s facts', async () =>
      checkAgainstBundle(outcome, await loadBundle(bundleFolder, await readManifest(bundleFolder))),
    ),
    await attempt('The votes', () => checkVotes(outcome)),
    await attempt('The report’s text', () => checkQuantities(outcome.report)),
    await attempt(OUTPUT.md, () => checkRendering(folder, outcome.report, 'md')),
    await attempt(OUTPUT.html, () => checkRendering(folder, outcome.report, 'html')),
    hashes,
    await attempt('The log', () => checkLog(folder, outcome)),
  ]);
}

async function checkHashes(folder: string): Promise<Partial<Findings>> {
  const hashes = await readHashes(folder);
  if (!hashes) return { problems: [`${OUTPUT.manifest} is missing or damaged.`] };
  const paths = unique([
    OUTPUT.report,
    OUTPUT.debate,
    OUTPUT.md,
    OUTPUT.html,
    OUTPUT.log,
    ...hashes.keys(),
  ]);
  const problems: string[] = [];
  for (const path of paths) {
    const state = await stateOf(folder, path, hashes);
    if (state === 'missing') problems.push(`${path} is missing.`);
    if (state === 'different') problems.push(`${path} has changed since it was written.`);
  }
  return { checked: [`the hashes of the report’s ${counted(paths.length, 'file')}`], problems };
}

async function checkRendering(
  folder: string,
  report: DiagnosisReport,
  format: PageFormat,
): Promise<Partial<Findings>> {
  const stored = await readText(join(folder, OUTPUT[format]));
  if (stored === null) return { problems: [`${OUTPUT[format]} is missing.`] };
  const document = diagnosisDocument(report);
  const fresh =
    format === 'md' ? renderMarkdown(document, new Map()) : htmlPage(document, new Map());
  return checkPage(report, { format, stored, fresh });
}

async function checkLog(folder: string, outcome: DiagnosisOutcome): Promise<Partial<Findings>> {
  const log = await readJson(join(folder, OUTPUT.log));
  if (!Array.isArray(log))
    return { problems: [`${OUTPUT.log} cannot be read as Moothall writes it.`] };
  const record = { sessionId: outcome.report.session, log: log as LogEntry[], turns: [], outcome };
  return {
    checked: [
      `the chain of ${counted(log.length, 'log entry', 'log entries')}, and the report against it`,
    ],
    problems: [...checkChain(record), ...checkOutcome(record)].map(
      (problem) => `${OUTPUT.log}: ${problem}`,
    ),
  };
}
