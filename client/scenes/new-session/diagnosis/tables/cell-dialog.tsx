import type { ReactNode } from 'react';
import type { CellPlace } from '../../../../features/grid/virtual-grid.tsx';
import { TextField } from '../../../../ui/fields.tsx';
import { useFields } from '../../../../ui/use-fields.ts';
import { CorrectionDialog, type CorrectingProps } from '../correction-dialog.tsx';
import { addressOf } from './table-corrections.ts';

export function CellDialog({
  scope,
  place,
  value = '',
  ...dialog
}: CorrectingProps & { place?: CellPlace; value?: string }): ReactNode {
  const [change, field] = useFields({ cell: addressOf(place), value });
  const isChanged = !place || change.value !== value;
  return (
    <CorrectionDialog
      {...dialog}
      title={place ? `Cell ${change.cell}` : 'Correct a cell'}
      correction={isChanged ? { ...scope, ...change } : null}
    >
      {!place && (
        <TextField
          label="Its place in your file"
          placeholder="C7"
          required
          pattern="[A-Za-z]{1,3}[1-9][0-9]*"
          {...field('cell')}
        />
      )}
      <TextField
        label="The right value"
        hint="With a decimal point, or a date as 2026-03-04. Leave it empty for no value."
        {...field('value')}
      />
    </CorrectionDialog>
  );
}
