import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Select, type Option } from '../../../../ui/fields.tsx';
import { Card, Section } from '../../../../ui/layout.tsx';
import { Empty } from '../../../../ui/states.tsx';
import type { DiagnosisValues, StepProps } from '../diagnosis-values.ts';
import { RunGrid } from './run-grid.tsx';
import { StretchPicker } from './stretch-picker.tsx';
import { TargetField } from './target-field.tsx';

const COMPARISONS: Option<DiagnosisValues['compares']>[] = [
  { value: 'runs', label: 'Several runs' },
  { value: 'stretches', label: 'One long series' },
];

export function RunsStep({ draft, form }: StepProps): ReactNode {
  const isSeries = form.values.compares === 'stretches';
  return (
    <Section
      title={isSeries ? 'Mark the bad stretch' : 'Mark the suspect runs'}
      description={
        isSeries
          ? 'Drag over it, or type its times. What came before it is the baseline.'
          : 'If you mark none, the most unusual run is taken. Select a name to match it with another run.'
      }
      actions={
        <Select
          label="What the files hold"
          hideLabel
          options={COMPARISONS}
          {...form.field('compares')}
        />
      }
    >
      {isSeries ? <StretchPicker draft={draft} form={form} /> : <Runs draft={draft} form={form} />}
    </Section>
  );
}

function Runs({ draft, form }: StepProps): ReactNode {
  const { analysis } = draft;
  if (!analysis)
    return (
      <Card>
        <Empty icon={<ScanSearch />} title="No runs have been found yet">
          They are listed here once the files have been read.
        </Empty>
      </Card>
    );
  return (
    <>
      <TargetField signals={analysis.signals.map(({ name }) => name)} {...form.field('target')} />
      <RunGrid
        draft={draft}
        summary={analysis.summary}
        roles={form.values}
        onChange={form.change}
      />
    </>
  );
}
