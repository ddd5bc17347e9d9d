import type { WrittenCheck, WrittenFinding } from '../../../../schema/domain/diagnosis/board.ts';
import { chainOfFinding } from '../../../../schema/domain/diagnosis/chain.ts';
import type { Finding, FindingCheck } from '../../../../schema/domain/diagnosis/finding.ts';
import type { FactLedger } from '../../../../schema/domain/facts/recipes/ledger.ts';
import {
  type Statement,
  writeStatement,
  type WrittenStatement,
} from '../../../../schema/domain/facts/statement.ts';
import type { Bundle } from '../../../evidence/bundle/bundle.ts';
import { mentionsOf } from './notes.ts';

/** One of the bundle's findings, with its figures entered in the ledger as facts. */
export function writeFinding(finding: Finding, bundle: Bundle, ledger: FactLedger): WrittenFinding {
  const { title, signals, direction, nextStep, wouldSettle, strength } = finding;
  const chain = chainOfFinding(finding, bundle.comparison);
  return {
    title,
    signals,
    direction,
    evidence: [
      ...writeAll(finding.evidence, bundle, ledger),
      ...(strength ? mentionsOf(finding, bundle, ledger) : []),
    ],
    checks: writeChecks(finding.checks, bundle, ledger),
    finding: { rank: bundle.comparison.findings.indexOf(finding), strength, chain },
    nextStep,
    wouldSettle,
  };
}

/** "Lead: Feed ran high." */
export function findingHeading({ title, finding }: WrittenFinding): string {
  const heading = { strong: 'Strong', lead: 'Lead', none: 'Ruled out' }[finding.strength ?? 'none'];
  return `${heading}: ${title}.`;
}

export function writeChecks(
  checks: readonly FindingCheck[],
  bundle: Bundle,
  ledger: FactLedger,
): WrittenCheck[] {
  return checks.map((check) => ({ ...check, evidence: writeAll(check.evidence, bundle, ledger) }));
}

/** A statement is left out where the data cannot give one of its figures. */
function writeAll(
  statements: readonly Statement[],
  { dataset }: Bundle,
  ledger: FactLedger,
): WrittenStatement[] {
  return statements.flatMap(
    (statement) =>
      writeStatement(statement, dataset.clock, (recipe) => {
        const fact = ledger.record(recipe);
        return fact.ok ? fact.value : undefined;
      }) ?? [],
  );
}
