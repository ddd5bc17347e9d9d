import { can } from '../../../features/sessions/kinds.ts';
import type { DiagnosisDraftFragment } from '../../../graphql/generated/operations.ts';

export type Draft = DiagnosisDraftFragment;
export type Summary = NonNullable<Draft['analysis']>['summary'];

export const STEPS = ['files', 'tables', 'runs', 'start'] as const;
export type Step = (typeof STEPS)[number];

/** A worker is reading the files, and will then wait for people to check the reading. */
export function isBeingRead({ status, phase, diagnosisSetup }: Draft): boolean {
  const isEarly = phase === null || phase === 'analysis' || phase === 'review';
  return status === 'RUNNING' && isEarly && diagnosisSetup?.review === true;
}

export function isBeingSetUp(draft: Draft): boolean {
  const { kind, status, phase, wait } = draft;
  if (!can(kind, 'waitForReview')) return false;
  const hasFailed = status === 'FAILED' && phase === 'analysis';
  return status === 'DRAFT' || wait?.waitsFor === 'REVIEW' || hasFailed || isBeingRead(draft);
}

/** The analysis fails on a series with no time column until its bad stretch is marked, which is no fault. */
export function needsStretch({ failure }: Draft): boolean {
  return failure?.needs === 'STRETCH';
}

/** Nor is it one that a table of slices does not say which of its columns to sum. */
export function needsTotal({ failure }: Draft): boolean {
  return failure?.needs === 'TOTAL';
}

/** The step that most needs the user's attention. */
export function firstStepOf(draft: Draft): Step {
  if (draft.status === 'DRAFT') return 'files';
  return draft.failure?.needs ? 'runs' : 'tables';
}

export function stepHref({ id }: Pick<Draft, 'id'>, step: Step): string {
  return `/new/diagnosis/${id}/${step}`;
}
