import type { Column } from '../../../../schema/domain/data/table.ts';
import { conditionIn } from '../bad-conditions.ts';
import { asSignal, distinctValues, textAt } from '../columns.ts';
import { allRows, ascends, groupRows, inTimeOrder, pick } from '../rows.ts';
import { labelsIn, listOfLabels } from '../triage/long-table.ts';
import { selectColumns } from '../triage/select-columns.ts';
import type { Layout } from '../triage/triage.ts';
import { columnCalled, halvesOf, measuresNamed } from './measures.ts';

/** A column that the target needs, and the column of the file that it is worked out from. */
interface Derived {
  from: Column;
  column: Column;
}

/**
 * The tables with a column for each part of the target that has none: a metric among the rows of a
 * monitoring tool's reply, or a condition such as "status>=500". Other tables come back as they are.
 */
export function withDerivedColumns(layouts: readonly Layout[], target?: string): Layout[] {
  if (target === undefined || layouts.some((layout) => measuresNamed(layout, target)))
    return [...layouts];
  const readings = [[target], ...halvesOf(target).filter(([left]) => left.endsWith(' '))].map(
    (parts) => parts.map((part) => part.trim()),
  );
  const metrics = readings.find((names) => names.every((name) => hasSlices(layouts, name)));
  if (metrics) return withMetrics(layouts, metrics);
  return layouts.map((layout) => {
    const flags = (readings.at(-1) ?? []).flatMap((part) => flagOf(layout, part) ?? []);
    return flags.length > 0 ? replaced(layout, flags) : layout;
  });
}

/** Whether the metric comes in several series. Levels that only ever climb have no sum to explain. */
function hasSlices(layouts: readonly Layout[], metric: string): boolean {
  const climbs = layouts.flatMap(({ series, time, table }) => {
    const { name, value } = series ?? {};
    const labels = series && listOfLabels(series);
    if (!name || !labels || value?.type !== 'number' || !time?.instants) return [];
    const { rows } = inTimeOrder({ rows: allRows(table.rowCount), time: time.instants });
    const own = groupRows(rows, (row) =>
      name.values[row] === metric ? (textAt(labels, row) ?? '') : null,
    );
    return [...own.values()].map((each) => !value.derivation && ascends(pick(value.values, each)));
  });
  return climbs.length > 1 && climbs.filter(Boolean).length <= climbs.length / 2;
}

function withMetrics(layouts: readonly Layout[], metrics: readonly string[]): Layout[] {
  const tables = layouts.map(({ series }) => {
    const { name, value } = series ?? {};
    const list = series && listOfLabels(series);
    if (!name || !list || value?.type !== 'number') return null;
    const names = Array.from(name.values, String);
    const parsed = new Map([...distinctValues(list)].map((text) => [text, labelsIn(`${text}`)]));
    const labels = names.map((each, row) =>
      metrics.includes(each) ? parsed.get(list.values[row] ?? '') : undefined,
    );
    return { names, list, value, labels };
  });
  const keys = new Set(
    tables.flatMap((each) => [...new Set(each?.labels)].flatMap((own) => [...(own?.keys() ?? [])])),
  );
  return layouts.map((layout, at) => {
    const table = tables[at];
    if (!table) return layout;
    const { names, list, value, labels } = table;
    const dimensions = [...keys].map((header): Derived => {
      const values = labels.map((own) => own?.get(header) ?? null);
      const derivation = `one of the labels under “${list.header}”`;
      return { from: list, column: { header, unit: null, type: 'text', values, derivation } };
    });
    // The rows of a rate's base add nothing to its amount, and the other way round. An empty one stays empty.
    const amounts = metrics.map((header): Derived => {
      const values = value.values.map((each, row) =>
        names[row] === header
          ? each
          : metrics.includes(names[row] ?? '') && !Number.isNaN(each)
            ? 0
            : NaN,
      );
      const derivation = [`“${value.header}” in the rows of ${header}`, value.derivation]
        .filter(Boolean)
        .join('; ');
      return { from: value, column: { header, unit: null, type: 'number', values, derivation } };
    });
    const others = layout.table.columns.filter((column) => !layout.time?.columns.includes(column));
    return { ...replaced(layout, [...dimensions, ...amounts], others), series: null };
  });
}

/** 1 in each row that meets a condition such as "status>=500". */
function flagOf({ table, time }: Layout, text: string): Derived | undefined {
  const from = columnCalled(table.columns, /^(.+?)[<=>]/.exec(text)?.[1] ?? '');
  if (!time || !from?.header) return undefined;
  const signal = asSignal(from, 'timeCourse');
  const places = new Map(signal.levels.map((level, at) => [level, at]));
  const { holdsFor } = conditionIn(text, [signal], '--target');
  const values = Float64Array.from(from.values, (cell: string | number | null) =>
    Number(holdsFor((typeof cell === 'string' ? places.get(cell) : cell) ?? NaN)),
  );
  const derivation = `1 where ${text}, and otherwise 0`;
  return { from, column: { header: text, unit: null, type: 'number', values, derivation } };
}

/** A column that the target is made from is left out: as a dimension it could only restate it. */
function replaced(
  layout: Layout,
  derived: readonly Derived[],
  dropped: readonly Column[] = derived.map(({ from }) => from),
): Layout {
  const kept = layout.table.columns.filter((column) => !dropped.includes(column));
  const table = selectColumns(layout.table, [...kept, ...derived.map(({ from }) => from)]);
  const columns = [...kept, ...derived.map(({ column }) => column)];
  return { ...layout, table: { ...table, columns } };
}
