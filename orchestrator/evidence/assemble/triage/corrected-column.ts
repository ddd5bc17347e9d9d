import type { Column } from '../../../../schema/domain/table.ts';
import { findColumn, latest } from '../../read/corrections.ts';
import type { Table } from '../../read/reading.ts';

/** The column that a person named as the table's time or run column, if anyone did. */
export function correctedColumn(table: Table, use: 'timeColumn' | 'runColumn'): Column | undefined {
  const name = latest(table.corrections, use);
  return name === undefined ? undefined : table.columns[findColumn(table, name)];
}
