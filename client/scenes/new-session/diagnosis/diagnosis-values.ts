import type { DraftForm } from '../../../features/viewer/use-draft-form.ts';
import type { AnalysisInput, DiagnosisInput } from '../../../graphql/generated/operations.ts';
import {
  capInput,
  commonValuesOf,
  participationInput,
  type CommonValues,
} from '../shared/common-values.ts';
import { needsStretch, type Draft } from './draft-state.ts';

export interface RunRoles {
  suspect: string[];
  /** With none, every run that is no suspect. */
  baseline: string[];
}

export interface Stretch {
  after: string;
  until: string;
}

export interface DiagnosisValues extends CommonValues, RunRoles, Stretch {
  compares: 'runs' | 'stretches';
  target: string;
}

export interface StepProps {
  draft: Draft;
  form: DraftForm<DiagnosisValues>;
}

export function diagnosisValuesOf(draft: Draft): DiagnosisValues {
  const setup = draft.diagnosisSetup;
  return {
    ...commonValuesOf(draft, setup),
    compares: setup?.after || needsStretch(draft) ? 'stretches' : 'runs',
    suspect: setup?.suspect ?? [],
    baseline: setup?.baseline ?? [],
    after: setup?.after ?? '',
    until: setup?.until ?? '',
    target: setup?.target ?? '',
  };
}

/** Runs and a stretch cannot both be marked, so only the kind that is shown counts. */
export function analysisInput({
  compares,
  suspect,
  baseline,
  after,
  until,
  target,
}: DiagnosisValues): AnalysisInput {
  const marks =
    compares === 'runs'
      ? { suspect, baseline, after: null, until: null }
      : { suspect: [], baseline: [], after: after.trim() || null, until: until.trim() || null };
  return { ...marks, target: target || null };
}

export function diagnosisInput(values: DiagnosisValues): DiagnosisInput {
  return {
    question: values.question.trim() || null,
    analysis: analysisInput(values),
    panel: { name: values.panel || null, models: values.models },
    ...capInput(values.cap),
    participation: participationInput(values.participation),
  };
}
