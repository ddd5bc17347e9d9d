import { join } from 'node:path';
import type { Tier } from '../../../../schema/domain/facts/fact.ts';
import type { Bundle } from '../bundle.ts';

/** Where things are in a bundle. */
export const PATHS = {
  manifest: 'manifest.json',
  originals: 'originals',
  unpacked: 'unpacked',
  summary: 'summary.json',
  comparison: 'comparison.json',
  dataset: 'dataset.json',
  goodRuns: 'good-runs.json',
  passages: 'passages.json',
  lineage: 'lineage/cells.json',
  charts: 'charts',
  audit: 'audit/data.md',
  /** How the bundle with this hash was extended. */
  trace: (hash: string): string => `audit/extension-of-${hash.slice(0, 12)}.json`,
  anyTrace: /^audit\/extension-of-[\da-f]{12}\.json$/,
  table: (name: string): string => `tables/${name}.parquet`,
  facts: (tier: Tier): string => `tiers/${tier}/facts.json`,
  report: (tier: Tier): string => `tiers/${tier}/report.md`,
  assumptions: 'tiers/modeled/assumptions.json',
};

/** The path of a file that lineage names, be it in a zip or not. Undefined if the bundle lacks it. */
export function originalPath(
  bundle: Pick<Bundle, 'folder' | 'files'>,
  file: string,
): string | undefined {
  const inBundle = [PATHS.unpacked, PATHS.originals]
    .map((folder) => `${folder}/${file}`)
    .find((path) => bundle.files.includes(path));
  return inBundle && join(bundle.folder, inBundle);
}
