import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../../schema/domain/common/wording.ts';
import type { WrittenCheck, WrittenFinding } from '../../../schema/domain/diagnosis/board.ts';
import { chainOfFinding, judgeStep } from '../../../schema/domain/diagnosis/chain.ts';
import type { ChainStep, FindingCheck } from '../../../schema/domain/diagnosis/finding.ts';
import type { DiagnosisOutcome, DiagnosisReport } from '../../../schema/domain/diagnosis/report.ts';
import { STRUCK_CHECK } from '../../../schema/domain/diagnosis/rerun.ts';
import { assertionInWords } from '../../../schema/domain/diagnosis/summary/words.ts';
import { factsAfter } from '../../../schema/domain/diagnosis/turns.ts';
import { followsFromFact } from '../../../schema/domain/facts/fact-statements.ts';
import type { FactTable } from '../../../schema/domain/facts/fact.ts';
import { keyOf } from '../../../schema/domain/facts/recipes/parts.ts';
import {
  figureText,
  type Statement,
  statementOfParts,
  type WrittenStatement,
} from '../../../schema/domain/facts/statement.ts';
import type { Bundle } from '../../evidence/bundle/bundle.ts';
import { testAssertion } from '../../evidence/bundle/restudy.ts';
import {
  type CheckResult,
  differences,
  fieldDifferences,
} from '../../evidence/bundle/verify/check-result.ts';

const witness = 'the study gives';

/** Each figure in a statement that code wrote, against its fact. This needs no bundle. */
export function checkFigures(report: DiagnosisReport): Partial<CheckResult> {
  const { hypotheses, facts, analysis } = report;
  const statements = hypotheses.flatMap(({ id, evidence, objections, checks = [] }) =>
    [
      ...[...evidence, ...objections].flatMap((one) => one.statements ?? []),
      ...checks.flatMap((check) => check.evidence),
    ].map((statement) => ({ id, ...statement })),
  );
  const missing = hypotheses
    .flatMap(({ evidence, objections }) => [...evidence, ...objections])
    .flatMap(({ id, facts: cited }) =>
      cited
        .filter((fact) => !facts[fact])
        .map((fact) => `report.json: ${id} cites ${fact}, which is not among its facts.`),
    );
  const problems = statements.flatMap(({ id, claim, parts }) => {
    const rewritten = parts.map((part) => {
      if (typeof part === 'string' || part.text === '') return part;
      const fact = facts[part.fact];
      return { ...part, text: fact ? figureText(fact, part.as, analysis.clock) : 'no such fact' };
    });
    const place = { at: `report.json: a statement on ${id}`, witness: 'its facts give' };
    return differences(
      { claim, parts },
      { claim: statementOfParts(rewritten).claim, parts: rewritten },
      place,
    );
  });
  const checked = `the figures in ${counted(statements.length, 'statement')} that code wrote`;
  return { checked: statements.length > 0 ? [checked] : [], problems: [...missing, ...problems] };
}

/** The findings, checks and chains that were put on the board, word for word against the study. */
export function checkFindings({ debate }: DiagnosisOutcome, bundle: Bundle): Partial<CheckResult> {
  const facts = factsAfter(bundle.facts, debate.turns);
  const actions = debate.turns.flatMap((turn) => turn.actions);
  const findings = actions.filter((action) => action.type === 'reportFinding');
  const tests = actions.filter((action) => action.type === 'reportChecks');
  const chains = actions.flatMap((action) =>
    action.type === 'propose' && action.chain ? [action.chain] : [],
  );
  return {
    checked: [`the wording, strength and checks of ${counted(findings.length, 'finding')}`],
    problems: [
      ...findings.flatMap((finding) => changesTo(finding, bundle, facts)),
      ...chains.flatMap((chain) => unfoundedSteps(chain, bundle)),
      ...tests.flatMap(({ hypothesis, tested, checks }) => {
        const at = `debate.json: the test of ${hypothesis}`;
        const text = assertionInWords(tested, bundle.dataset.clock);
        return [
          ...fieldDifferences(tested, { text }, { at, witness }),
          ...changedChecks(checks, testAssertion(bundle, tested), facts, at),
        ];
      }),
    ],
  };
}

/** A seat's chain is shown in code's words, so the study judges each step again. */
function unfoundedSteps(chain: readonly ChainStep[], { comparison }: Bundle): string[] {
  return chain.flatMap((step, index) => {
    const at = `debate.json: the step on ${step.signal}`;
    const judged = judgeStep(step, chain.slice(0, index), comparison);
    return judged.ok
      ? differences(step, judged.value, { at, witness })
      : [`${at} is one that the study refuses: ${judged.reason}`];
  });
}

function changesTo(written: WrittenFinding, { comparison }: Bundle, facts: FactTable): string[] {
  const at = `debate.json: the finding “${written.title}”`;
  const found = comparison.findings[written.finding.rank];
  if (!found) return [`${at} is not one of the study’s.`];
  const { title, signals, direction, nextStep, wouldSettle } = found;
  const chain = chainOfFinding(found, comparison);
  // A rerun without some of its evidence lowers a strong finding. Nothing may raise one.
  const isLowered = found.strength === 'strong' && written.finding.strength === 'lead';
  const strength = isLowered ? 'lead' : found.strength;
  const place = { at, witness };
  const evidence = written.evidence.filter((one) => !followsFromFact(one, facts));
  return [
    ...fieldDifferences(written, { title, signals, direction, nextStep, wouldSettle }, place),
    ...fieldDifferences(written.finding, { strength, chain }, place),
    ...foreignStatements(evidence, found.evidence, facts, at),
    ...changedChecks(written.checks, found.checks, facts, at),
  ];
}

function changedChecks(
  written: readonly WrittenCheck[],
  found: readonly FindingCheck[],
  facts: FactTable,
  at: string,
): string[] {
  if (written.length !== found.length) return [`${at} lacks a check, or has one too many.`];
  return found.flatMap(({ evidence, ...outcome }, index) => {
    const check = written[index];
    if (!check || isDeepStrictEqual(check, { name: outcome.name, ...STRUCK_CHECK })) return [];
    const where = `${at}, check ${outcome.name}`;
    return [
      ...fieldDifferences(check, outcome, { at: where, witness }),
      ...foreignStatements(check.evidence, evidence, facts, where),
    ];
  });
}

function matches({ parts }: WrittenStatement, statement: Statement, facts: FactTable): boolean {
  return (
    parts.length === statement.length &&
    statement.every((wanted, index) => {
      const part = parts[index];
      if (typeof wanted === 'string' || typeof part !== 'object') return part === wanted;
      const source = facts[part.fact]?.source;
      const isSame = source?.kind === 'recipe' && keyOf(source.recipe) === keyOf(wanted.recipe);
      return isSame && part.as === wanted.as;
    })
  );
}

/** Whether the study wrote this, for a finding or for one of its checks. */
export function isOfStudy(
  written: WrittenStatement,
  { comparison, dataset }: Bundle,
  facts: FactTable,
): boolean {
  const hasItsFigures = written.parts.every((part) => {
    if (typeof part === 'string') return true;
    const fact = facts[part.fact];
    return fact && figureText(fact, part.as, dataset.clock) === part.text;
  });
  return (
    hasItsFigures &&
    comparison.findings
      .flatMap(({ evidence, checks }) => [
        ...evidence,
        ...checks.flatMap((check) => check.evidence),
      ])
      .some((statement) => matches(written, statement, facts))
  );
}

function foreignStatements(
  written: readonly WrittenStatement[],
  found: readonly Statement[],
  facts: FactTable,
  at: string,
): string[] {
  return written
    .filter((one) => !found.some((statement) => matches(one, statement, facts)))
    .map(({ claim }) => `${at} has a statement that the study did not write: ${claim}`);
}
