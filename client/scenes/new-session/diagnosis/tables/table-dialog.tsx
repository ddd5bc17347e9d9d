import type { ReactNode } from 'react';
import type { ReadTableFragment } from '../../../../graphql/generated/operations.ts';
import { Checkbox, Select, TextField } from '../../../../ui/fields.tsx';
import { Columns } from '../../../../ui/layout.tsx';
import { optionsOf } from '../../../../ui/options.ts';
import { useFields } from '../../../../ui/use-fields.ts';
import { numberOf } from '../../shared/common-values.ts';
import { CorrectionDialog, type CorrectingProps } from '../correction-dialog.tsx';
import { AS_READ, NotationFields, notationInput, SAME_NOTATION } from './notation-fields.tsx';
import { columnName, correctionOf } from './table-corrections.ts';

const ROW = { type: 'number', placeholder: AS_READ.label };
const UNCHANGED = {
  headerRow: '',
  lastHeaderRow: '',
  timeColumn: '',
  runColumn: '',
  run: '',
  year: '',
  notation: SAME_NOTATION,
  everyFile: false,
};

export function TableDialog({
  scope,
  table,
  ...dialog
}: CorrectingProps & { table: ReadTableFragment }): ReactNode {
  const [values, field] = useFields({ ...UNCHANGED, transpose: table.transposed });
  const names = table.columns.map((column) => columnName(table, column));
  const columns = [AS_READ, ...optionsOf(names)];

  const layout = {
    headerRow: numberOf(values.headerRow),
    lastHeaderRow: numberOf(values.lastHeaderRow),
    timeColumn: values.timeColumn || null,
    runColumn: values.runColumn || null,
    run: values.run.trim() || null,
    year: numberOf(values.year),
    transpose: values.transpose === table.transposed ? null : values.transpose,
  };
  const isNotationOnly = correctionOf({}, layout) === null;
  const correction = correctionOf(values.everyFile && isNotationOnly ? {} : scope, {
    ...layout,
    ...notationInput(values.notation),
  });

  return (
    <CorrectionDialog {...dialog} title="Correct the table" correction={correction}>
      <Columns>
        <TextField
          label="Header row"
          hint="In your file. 0 is none."
          min={0}
          required={values.lastHeaderRow !== ''}
          {...ROW}
          {...field('headerRow')}
        />
        <TextField
          label="Last header row"
          hint="If it has several."
          min={1}
          {...ROW}
          {...field('lastHeaderRow')}
        />
        <Select label="Time column" options={columns} {...field('timeColumn')} />
        <Select label="Run column" options={columns} {...field('runColumn')} />
        <TextField
          label="Run name, if it is all one run"
          placeholder={AS_READ.label}
          {...field('run')}
        />
        <NotationFields {...field('notation')} />
        {table.lacksYear && (
          <TextField label="Year" hint="Of the first line." type="number" {...field('year')} />
        )}
      </Columns>
      <Checkbox label="Each row of the file is a signal" {...field('transpose')} />
      {isNotationOnly && (
        <Checkbox label="Read dates and numbers this way in every file" {...field('everyFile')} />
      )}
    </CorrectionDialog>
  );
}
