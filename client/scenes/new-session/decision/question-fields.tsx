import type { ReactNode } from 'react';
import type { Goal } from '../../../graphql/generated/operations.ts';
import { Select, TextArea, type Option } from '../../../ui/fields.tsx';
import { Columns } from '../../../ui/layout.tsx';
import type { Bind } from '../../../ui/use-fields.ts';
import type { DecisionValues } from './decision-values.ts';

const GOALS: Option<Goal>[] = [
  { value: 'RECOMMENDATION', label: 'A recommendation' },
  { value: 'EXPLORATION', label: 'A map of the possible courses' },
  { value: 'RISK_ASSESSMENT', label: 'An assessment of the risks' },
];

export function QuestionFields({ field }: { field: Bind<DecisionValues> }): ReactNode {
  return (
    <>
      <TextArea
        label="Question"
        rows={2}
        required
        placeholder="Should we move to usage-based pricing?"
        {...field('question')}
      />
      <Select label="What it should come to" options={GOALS} {...field('goal')} />
      <TextArea
        label="Background"
        rows={4}
        hint="What the panel should know. Figures that you give here can be cited as yours."
        {...field('background')}
      />
      <Columns>
        <TextArea
          label="What a good decision achieves"
          hint="One criterion on each line."
          {...field('successCriteria')}
        />
        <TextArea
          label="Options to vote on"
          hint="One on each line. With none, the moderator draws them from the discussion."
          {...field('options')}
        />
      </Columns>
    </>
  );
}
