import { ArrowRight, LoaderCircle, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSubscription } from 'urql';
import { Redirect, useLocation, useParams } from 'wouter';
import { counted } from '../../../../schema/domain/wording.ts';
import type { Uploads } from '../../../features/uploads/use-uploads.ts';
import {
  DiagnosisDraftChangesDocument,
  UpdateDiagnosisDraftDocument,
} from '../../../graphql/generated/operations.ts';
import { useAction } from '../../../graphql/use-action.ts';
import { Button, LinkButton } from '../../../ui/button.tsx';
import { Expander } from '../../../ui/expander.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Empty } from '../../../ui/states.tsx';
import { Notice } from '../../../ui/tone.tsx';
import { useDraftForm } from '../shared/use-draft-form.ts';
import { analysisInput, diagnosisValuesOf, type DiagnosisValues } from './diagnosis-values.ts';
import {
  firstStepOf,
  isBeingRead,
  needsStretch,
  stepHref,
  STEPS,
  withoutFlags,
  type Draft,
  type Step,
} from './draft-state.ts';
import { FilesStep } from './files-step.tsx';
import { RunsStep } from './runs/runs-step.tsx';
import { StartStep } from './start-step.tsx';
import { Steps } from './steps.tsx';
import { TablesStep } from './tables/tables-step.tsx';
import styles from './diagnosis.module.css';

export function DiagnosisSteps({ draft, uploads }: { draft: Draft; uploads: Uploads }): ReactNode {
  useSubscription({ query: DiagnosisDraftChangesDocument, variables: { id: draft.id } });
  const form = useDraftForm(draft.id, diagnosisValuesOf(draft));
  const params = useParams<{ step?: string }>();
  const step = STEPS.find((each) => each === params.step);

  if (!step)
    return isBeingRead(draft) ? (
      <FirstReading draft={draft} />
    ) : (
      <Redirect href={stepHref(draft, firstStepOf(draft))} replace />
    );
  return (
    <>
      <Steps draft={draft} current={step} />
      <Failure draft={draft} />
      {step === 'files' && <FilesStep draft={draft} uploads={uploads} />}
      {step === 'tables' && <TablesStep draft={draft} />}
      {step === 'runs' && <RunsStep draft={draft} form={form} />}
      {step === 'start' && <StartStep draft={draft} form={form} />}
      {step !== 'start' && draft.files.length > 0 && !uploads.progress && (
        <Onward draft={draft} step={step} values={form.values} />
      )}
    </>
  );
}

function FirstReading({ draft }: { draft: Draft }): ReactNode {
  return (
    <>
      <Steps draft={draft} current="tables" />
      <div role="status">
        <Empty
          icon={<LoaderCircle className="spin" />}
          title={`Reading ${counted(draft.files.length, 'file')}`}
        >
          Finding their tables, runs and times. You can leave this page and come back.
        </Empty>
      </div>
    </>
  );
}

function Failure({ draft }: { draft: Draft }): ReactNode {
  if (!draft.failure) return null;
  if (draft.failure.fault === 'BUG')
    return (
      <Notice tone="bad">
        The reading stopped on a fault in Moothall, not in your files. Nothing is lost.
        <Expander summary="What to report">
          <code>{draft.failure.message}</code>
        </Expander>
      </Notice>
    );
  if (!needsStretch(draft))
    return <Notice tone="bad">{withoutFlags(draft.failure.message)}</Notice>;
  return (
    <Notice tone="accent">
      Only one run was found. If it is one long series, mark the stretch that went wrong. Otherwise
      add good runs, or correct the table to say which column names the run.
    </Notice>
  );
}

function Onward({
  draft,
  step,
  values,
}: {
  draft: Draft;
  step: Step;
  values: DiagnosisValues;
}): ReactNode {
  const [, navigate] = useLocation();
  const update = useAction(UpdateDiagnosisDraftDocument);
  const isUnread = draft.status === 'DRAFT' || (draft.status === 'FAILED' && !needsStretch(draft));
  const next = STEPS[STEPS.indexOf(step) + 1] ?? 'start';

  async function read(): Promise<void> {
    const input = { analysis: analysisInput(values), review: true };
    if (await update.run({ id: draft.id, input, start: true }))
      navigate(`/new/diagnosis/${draft.id}`);
  }

  return (
    <Row spread className={styles.onward}>
      <div role="status">
        {isBeingRead(draft) && (
          <Row className="quiet">
            <LoaderCircle className="spin" /> Reading the files again
          </Row>
        )}
        <Notice tone="bad">{update.error}</Notice>
      </div>
      <Row>
        {(isUnread || next !== 'start') && (
          <LinkButton look="quiet" href={stepHref(draft, 'start')}>
            Skip the checks
          </LinkButton>
        )}
        {isUnread ? (
          <Button
            look="primary"
            icon={<ScanSearch />}
            pending={update.pending}
            onClick={() => void read()}
          >
            {draft.failure ? 'Read the files again' : 'Read the files'}
          </Button>
        ) : (
          <LinkButton look="primary" icon={<ArrowRight />} href={stepHref(draft, next)}>
            Go on
          </LinkButton>
        )}
      </Row>
    </Row>
  );
}
