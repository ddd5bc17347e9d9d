import type { FileUse } from '../../../schema/domain/analysis-summary.ts';
import { counted, listed } from '../../../schema/domain/wording.ts';
import type { Remarks, Stretch } from './placement.ts';
import type { Layout } from './triage/triage.ts';

const COLUMNS_SHOWN = 5;

/** What became of each table, and why. */
export function tableUses(
  layouts: readonly Layout[],
  stretches: readonly Stretch[],
  { skipped }: Remarks,
): FileUse[] {
  const byLayout = Map.groupBy(stretches, ({ layout }) => layout);
  return layouts.map((layout) => {
    const { file, where } = layout.table;
    const own = byLayout.get(layout) ?? [];
    const runs = own.map(({ run, writtenAs, doubtful }) => ({ run, writtenAs, doubtful }));
    const used = runs.length > 0 || layout.kind === 'notes';
    const why = used ? describe(layout) : 'None of its rows falls in a run.';
    const reasons = [
      ...(used || !skipped.has(layout.table) ? [why] : []),
      skipped.get(layout.table),
    ];
    return { file, where, kind: layout.kind, used, why: reasons.filter(Boolean).join(' '), runs };
  });
}

function describe(layout: Layout): string {
  const { table, kind, time, runColumn, series, signals } = layout;
  if (kind === 'notes') return 'It holds no signals, so its rows are kept as passages.';
  const clauses = [
    kind === 'events' ? counted(table.rowCount, 'event') : counted(table.rowCount, 'row'),
    series ? 'one value a row' : kind !== 'events' && counted(signals.length, 'signal'),
    kind !== 'perRun' && (time ? `time from “${time.columns[0]?.header}”` : 'no time column'),
    runColumn && `runs from “${runColumn.header}”`,
  ];
  const unused = unusedColumns(layout);
  const leftOver = unused.length > 0 ? ` Not signals: ${listed(unused, COLUMNS_SHOWN)}.` : '';
  return `${clauses.filter(Boolean).join(', ')}.${leftOver}`;
}

function unusedColumns({ table, time, runColumn, series, signals, prose }: Layout): string[] {
  const keys = [runColumn, series?.name, series?.unit, ...(series?.labels ?? [])];
  const used = new Set([...signals, ...prose, ...(time?.columns ?? []), ...keys]);
  const unused = table.columns.filter((column) => !used.has(column) && column.header !== '');
  return unused.map(({ header }) => `“${header}”`);
}
