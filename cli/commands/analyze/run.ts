import { resolve } from 'node:path';
import { analyzeInChild } from '../../../orchestrator/evidence/analyze-in-child.ts';
import { readFindings } from '../../../orchestrator/evidence/bundle/format/read-findings.ts';
import { printJson, printNote, printResult } from '../../output.ts';
import { withProgress } from '../../progress.ts';
import { describeAnalysis, warningsOf } from './describe-analysis.ts';
import type { AnalysisFlags } from './flags.ts';
import { settingsFrom } from './settings.ts';

export interface AnalyzeFlags extends AnalysisFlags {
  out: string;
  json?: boolean;
}

export async function runAnalyze(paths: string[], flags: AnalyzeFlags): Promise<void> {
  const { out } = flags;
  const settings = await settingsFrom(flags);
  await withProgress((progress) =>
    analyzeInChild({ paths, settings, out, onProgress: (line) => progress.status(line) }),
  );

  const { summary, comparison } = await readFindings(out);
  if (!flags.json) return printResult(describeAnalysis(summary, comparison, out));
  const warnings = warningsOf(summary);
  for (const warning of warnings) printNote(warning);
  printJson({ bundle: resolve(out), ...comparison, ...summary, warnings });
}
