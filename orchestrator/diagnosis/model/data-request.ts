import type { Claim } from '../../../schema/domain/board.ts';
import { cite } from '../../../schema/domain/cite.ts';
import { runsWithRole } from '../../../schema/domain/dataset.ts';
import { checkClaim } from '../../../schema/domain/fact-check/check.ts';
import type { Fact } from '../../../schema/domain/fact.ts';
import type { Recipe } from '../../../schema/domain/recipe.ts';
import type { Desk } from '../../agent/desk.ts';
import {
  againstBaseline,
  recipeFor,
  selectionMeant,
  usualFigure,
} from '../../agent/tools/figures.ts';
import type { RequestAnswer } from './answer.ts';

const RUNS_ANSWERED = 3;

/** The figure in the suspects and in the baseline, or null when the bundle does not have it. */
export function answerFromBundle(desk: Desk, request: RequestAnswer): Claim | null {
  const { dataset } = desk.bundle;
  const { signal } = request;
  if (!signal) return null;
  const recipeIn = (run: string): Recipe => {
    const of = selectionMeant(dataset, { ...request, signal, run });
    return recipeFor(request.figure ?? usualFigure(dataset, of.signal), of);
  };
  const perRun = (role: 'suspect' | 'baseline'): Fact[] =>
    runsWithRole(dataset, role)
      .slice(0, RUNS_ANSWERED)
      .map((run) => desk.ledger.record(recipeIn(run)))
      .flatMap((fact) => (fact.ok ? fact.value : []));

  // Categories have no mean, so the good runs are then listed.
  const [baselineMean] = againstBaseline(desk, recipeIn);
  const found = [...perRun('suspect'), ...(baselineMean ? [baselineMean] : perRun('baseline'))];
  const claim = found.map((fact) => `The ${fact.label} is ${cite(fact)}.`).join(' ');
  const checked = checkClaim(claim, { facts: desk.ledger.facts, names: dataset });
  return checked.ok ? checked.value : null;
}
