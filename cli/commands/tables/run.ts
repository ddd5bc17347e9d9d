import {
  assertCorrectionsApplied,
  isAboutFile,
} from '../../../orchestrator/evidence/read/corrections.ts';
import { readFile } from '../../../orchestrator/evidence/read/read-file.ts';
import type { ReadingSettings } from '../../../schema/domain/reading-settings.ts';
import { printJson, printResult } from '../../output.ts';
import { describeReading } from './describe-reading.ts';
import { tablesJson } from './tables-json.ts';

export interface TablesFlags {
  settings?: string;
  json?: boolean;
}

export async function runTables(file: string, flags: TablesFlags): Promise<void> {
  const settings =
    flags.settings === undefined ? undefined : await settingsFor(file, flags.settings);
  const reading = await readFile(file, file, settings);
  if (settings) assertCorrectionsApplied(settings, [reading]);
  if (flags.json) printJson(tablesJson(reading));
  else printResult(describeReading(reading));
}

/** One settings file serves a whole folder, so what it says of other files is no fault here. */
async function settingsFor(file: string, path: string): Promise<ReadingSettings> {
  const { loadReadingSettings } = await import('./load-settings.ts');
  const settings = await loadReadingSettings(path);
  const corrections = settings.corrections.filter((correction) => isAboutFile(correction, file));
  return corrections.length > 0 ? { ...settings, corrections } : settings;
}
