import { counted, listed } from '../../../schema/domain/common/wording.ts';
import type { FileUse } from '../../../schema/domain/diagnosis/analysis-summary.ts';
import type { Remarks, Stretch } from './placement.ts';
import { isQuotable } from './prose.ts';
import type { Layout } from './triage/triage.ts';

const COLUMNS_SHOWN = 5;

/** What became of each table, and why. */
export function tableUses(
  layouts: readonly Layout[],
  stretches: readonly Stretch[],
  { skipped }: Remarks,
): FileUse[] {
  const byTable = Map.groupBy(stretches, ({ layout }) => layout.table);
  return layouts.map((layout) => {
    const { table, kind } = layout;
    const own = byTable.get(table) ?? [];
    const runs = own.map(({ run, writtenAs, doubtful }) => ({ run, writtenAs, doubtful }));
    const use = { file: table.file, where: table.where, kind, used: true, runs };
    const trouble = skipped.get(table);
    if (runs.length > 0)
      return { ...use, why: describe(layout) + (trouble ? ` Some runs lack it: ${trouble}` : '') };
    if (kind !== 'notes' && kind !== 'perRun') {
      return { ...use, used: false, why: trouble ?? 'None of its rows falls in a run.' };
    }
    const why = trouble ?? 'It holds no signals.';
    if (!isQuotable(table)) return { ...use, used: false, why };
    return { ...use, kind: 'notes', why: `${why} Its rows are kept as passages.` };
  });
}

function describe(layout: Layout): string {
  const { table, kind, time, runColumn, series, signals } = layout;
  if (layout.log) return layout.log.summary;
  if (layout.runsAcross)
    return `One signal, with ${counted(signals.length, 'run')} across the columns.`;
  const clock = time?.columns[0]?.header;
  const clauses = [
    kind === 'events' ? counted(table.rowCount, 'event') : counted(table.rowCount, 'row'),
    series ? 'one value a row' : kind !== 'events' && counted(signals.length, 'signal'),
    kind !== 'perRun' &&
      (time ? `time from ${clock ? `“${clock}”` : 'a column with no header'}` : 'no time column'),
    layout.hasFailed !== undefined &&
      `all ${layout.hasFailed ? 'failed' : 'passed'}, going by its name`,
    runColumn && `runs from “${runColumn.header}”`,
  ];
  const unused = unusedColumns(layout);
  const leftOver = unused.length > 0 ? ` Not signals: ${listed(unused, COLUMNS_SHOWN)}.` : '';
  return `${clauses.filter(Boolean).join(', ')}.${leftOver}`;
}

function unusedColumns(layout: Layout): string[] {
  const { table, time, runColumn, series, signals, prose, setAside } = layout;
  const keys = [runColumn, series?.name, series?.unit, ...(series?.labels ?? [])];
  const used = new Set([...signals, ...prose, time?.columns[0], ...keys]);
  const unused = [...table.columns, ...setAside].filter(
    (column) => !used.has(column) && column.header !== '',
  );
  return unused.map(({ header }) => `“${header}”`);
}
