import { TIERS } from '../../../../schema/domain/facts/fact.ts';
import type { Bundle } from '../bundle.ts';
import { PATHS } from '../format/layout.ts';

const TABLES = ['samples', 'figures', 'runs', 'signals', 'events'];

const FILES = [
  PATHS.summary,
  PATHS.comparison,
  PATHS.dataset,
  PATHS.goodRuns,
  PATHS.passages,
  PATHS.lineage,
  PATHS.audit,
  PATHS.assumptions,
  ...TIERS.map(PATHS.facts),
  ...TIERS.map(PATHS.report),
  ...TABLES.map(PATHS.table),
];

/** What these hold depends on the originals, and is checked against them. */
const FOLDERS = [PATHS.originals, PATHS.unpacked, PATHS.charts];

/** The files that the manifest lists and that no analysis writes. */
export function foreignFiles({ files, dataset }: Bundle): string[] {
  const known = new Set(dataset.columns ? [...FILES, PATHS.table('run_values')] : FILES);
  return files
    .filter((path) => !known.has(path) && !PATHS.anyTrace.test(path))
    .filter((path) => !FOLDERS.some((folder) => path.startsWith(`${folder}/`)))
    .map((path) => `${path} is no part of a bundle.`);
}
