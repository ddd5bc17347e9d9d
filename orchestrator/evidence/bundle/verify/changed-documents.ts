import { z } from 'zod';
import { type Fact, TIERS } from '../../../../schema/domain/facts/fact.ts';
import { labelOf } from '../../../../schema/domain/facts/recipes/describe.ts';
import { evaluateRecipe } from '../../../../schema/domain/facts/recipes/evaluate.ts';
import type { Assembly } from '../../assemble/assembly.ts';
import type { Bundle } from '../bundle.ts';
import type { Findings } from '../findings/findings.ts';
import { auditReport, NOTHING_MODELED, tierReports } from '../findings/reports.ts';
import { readJson, readText } from '../format/bundle-files.ts';
import { PATHS } from '../format/layout.ts';
import { lineageOf } from '../format/lineage.ts';
import type { Manifest } from '../format/manifest.ts';
import { assumptionsOf, chartFiles, outlineOf } from '../format/write-bundle.ts';
import { storedGoodRuns } from '../good-runs/stored.ts';
import { changedLines } from './changed-lines.ts';
import { differences } from './check-result.ts';
import { repeatedKeys } from './repeated-keys.ts';

const witness = 'the originals give';

/** What `analyze --model` puts at the end of a tier's report. */
const ADDED_SECTIONS = /(\n\n## Added by .+\n(\n- .+)+)+$/;

/** Each JSON file as it is written, with no schema to drop a field that a person would see. */
export async function changedJson(
  bundle: Bundle,
  manifest: Manifest,
  assembly: Assembly,
  findings: Findings,
): Promise<string[]> {
  const made = new Set(findings.facts.map(({ id }) => id));
  const added = Object.values(bundle.facts).filter(({ id }) => !made.has(id));
  const facts = [...findings.facts, ...added.map((fact) => reworded(fact, bundle))];
  const expected = {
    [PATHS.manifest]: { ...manifest, runs: findings.summary.runs },
    [PATHS.summary]: findings.summary,
    [PATHS.comparison]: findings.comparison,
    [PATHS.passages]: findings.passages,
    [PATHS.dataset]: outlineOf(assembly.dataset),
    // Without it, `check` goes by the samples.
    ...(bundle.files.includes(PATHS.goodRuns) && {
      [PATHS.goodRuns]: storedGoodRuns(assembly.dataset, {
        ...findings,
        settings: manifest.settings,
      }),
    }),
    [PATHS.lineage]: lineageOf(assembly),
    [PATHS.assumptions]: assumptionsOf(facts),
    ...Object.fromEntries(
      TIERS.map((tier) => [PATHS.facts(tier), facts.filter((fact) => fact.tier === tier)]),
    ),
  };
  const problems: string[][] = [];
  for (const [at, fresh] of Object.entries(expected)) {
    const stored = await readJson(bundle.folder, at, z.unknown());
    problems.push(
      differences(stored, fresh, { at, witness }),
      repeatedKeys(await readText(bundle.folder, at), at),
    );
  }
  return problems.flat();
}

/** A fact that was added after the analysis, in the words that its recipe gives. */
function reworded(fact: Fact, { dataset, facts }: Bundle): Fact {
  const { id, source } = fact;
  if (source.kind !== 'recipe') return fact;
  const replayed = evaluateRecipe(source.recipe, { dataset, facts });
  if (!replayed.ok) return fact;
  return { id, label: labelOf(source.recipe, { dataset, facts }), ...replayed.value, source };
}

/** The reports and the charts, written afresh. */
export async function changedTexts(
  bundle: Bundle,
  { dataset }: Assembly,
  findings: Findings,
): Promise<string[]> {
  const charts = await chartFiles(dataset, findings);
  const problems = bundle.files
    .filter((path) => path.startsWith(`${PATHS.charts}/`) && !charts.has(path))
    .map((path) => `${path} is no chart of this analysis.`);
  for (const [path, fresh] of new Map(charts).set(PATHS.audit, auditReport(findings))) {
    if (!bundle.files.includes(path)) problems.push(`${path} is missing.`);
    else problems.push(...changedLines(path, await readText(bundle.folder, path), fresh));
  }

  const reports = tierReports(findings);
  const isExtended = Object.keys(bundle.facts).length > findings.facts.length;
  for (const tier of TIERS) {
    const stored = bundle.reports[tier].trimEnd();
    const own = isExtended ? stored.replace(ADDED_SECTIONS, '') : stored;
    const fresh = own === stored ? reports[tier] : reports[tier].replace(NOTHING_MODELED, '');
    problems.push(...changedLines(PATHS.report(tier), own, fresh));
  }
  return problems;
}

/** No recipe yields a model's sentences or the trace of its work, so only their hashes cover them. */
export function notesOnAdditions({ files, reports }: Bundle): string[] {
  const sections = TIERS.filter((tier) => ADDED_SECTIONS.test(reports[tier].trimEnd())).map(
    (tier) => `the “Added by” section of ${PATHS.report(tier)}`,
  );
  return [...sections, ...files.filter((path) => PATHS.anyTrace.test(path))].map(
    (place) => `A model’s own words, and so not recomputed: ${place}.`,
  );
}
