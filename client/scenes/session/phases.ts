import type { SessionStateFragment } from '../../graphql/generated/operations.ts';

type Progress = Pick<SessionStateFragment, 'kind' | 'phase'>;

export interface Step {
  name: string;
  /** The phases of the session's machine that it covers. */
  phases: readonly string[];
}

const DIAGNOSIS_STEPS: readonly Step[] = [
  { name: 'Analysis', phases: ['analysis', 'review', 'intake', 'input'] },
  { name: 'Blind round', phases: ['initialAnalysis', 'consolidation'] },
  { name: 'Cross-examination', phases: ['crossExamination', 'lastInput'] },
  { name: 'Vote', phases: ['vote'] },
  { name: 'Outcome', phases: ['synthesis', 'report'] },
];

const DECISION_STEPS: readonly Step[] = [
  { name: 'Briefing', phases: ['analysis', 'input'] },
  { name: 'Commit', phases: ['commit'] },
  { name: 'Opening', phases: ['opening'] },
  { name: 'Exploration', phases: ['exploration'] },
  { name: 'Debate', phases: ['debate'] },
  { name: 'Convergence', phases: ['convergence', 'lastInput', 'answers'] },
  { name: 'Vote', phases: ['vote'] },
  { name: 'Outcome', phases: ['outcome'] },
];

/** Its steps, and the index of the present one. That is past the last once it has concluded. */
export function progressOf({ kind, phase }: Progress): { steps: readonly Step[]; present: number } {
  const steps = kind === 'DIAGNOSIS' ? DIAGNOSIS_STEPS : DECISION_STEPS;
  if (phase === 'concluded') return { steps, present: steps.length };
  return {
    steps,
    present: Math.max(
      0,
      steps.findIndex(({ phases }) => phases.includes(phase ?? '')),
    ),
  };
}

export function stepName(progress: Progress): string {
  const { steps, present } = progressOf(progress);
  return steps[present]?.name ?? 'Concluded';
}

export function hasReachedVote(progress: Progress): boolean {
  const { steps, present } = progressOf(progress);
  return present >= steps.findIndex(({ phases }) => phases.includes('vote'));
}
