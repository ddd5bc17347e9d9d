import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import { count, max, min } from '../../../../schema/domain/data/statistics.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import { saysPass, soundsBad } from '../../study/roles/vocabulary.ts';
import { measuresNamed, ROWS } from '../segment/measures.ts';
import type { Layout } from '../triage/triage.ts';
import { FILED_RESULT, findResult } from './find-result.ts';
import type { PlacedRows } from './place-rows.ts';
import type { RunColumn } from './run-columns.ts';

const NONE = 'none';

/** The two columns of a target such as "scrap / made". */
export function rateColumns(
  layouts: readonly Layout[],
  { target }: AnalysisSettings,
): [amount: Column, base: Column] | null {
  for (const layout of layouts) {
    const { amount, base } =
      (target === undefined ? undefined : measuresNamed(layout, target)) ?? {};
    if (amount && base && amount !== ROWS && base !== ROWS && amount !== base)
      return [amount, base];
  }
  return null;
}

/** The columns, with the result worked out where its cells do not give it as they stand. */
export function withResult(
  columns: readonly RunColumn[],
  layouts: readonly Layout[],
  settings: AnalysisSettings,
): RunColumn[] {
  const { target } = settings;
  const [amount, base] = (rateColumns(layouts, settings) ?? []).map((part) =>
    columns.find(({ sources }) => sources.some(({ column }) => column === part)),
  );
  // The rate takes the place of its amount, which could only restate it.
  if (amount && base && target !== undefined)
    return columns.map((column) => (column === amount ? rateOf(amount, base, target) : column));
  const result = findResult(
    columns.map(({ signal }) => signal),
    settings,
  )?.signal;
  return columns.map((column) =>
    column.signal === result && marksOnlyFailures(column) ? withPasses(column) : column,
  );
}

/** The columns, and each item's result by the name of its table, unless another result is asked about. */
export function withFiledResult(
  columns: readonly RunColumn[],
  placed: readonly PlacedRows[],
  settings: AnalysisSettings,
): readonly RunColumn[] {
  const filed = placed.filter(({ layout }) => layout.hasFailed !== undefined);
  if (filed.length === 0 || settings.target !== undefined) return columns;
  const values = new Float64Array(filed.reduce((runs, { places }) => runs + places.length, 0));
  for (const { layout, places } of filed)
    for (const place of places) values[place] = Number(layout.hasFailed);
  const result: RunColumn = {
    signal: {
      name: FILED_RESULT,
      unit: null,
      kind: 'categorical',
      scope: 'perRun',
      levels: ['passed', 'failed'],
    },
    values,
    derivation: 'from the name of the file, sheet or folder that holds the row',
    sources: filed.flatMap((own) => {
      const column = own.layout.runColumn ?? own.layout.table.columns[0];
      return column ? [{ placed: own, column }] : [];
    }),
  };
  const all = [...columns.filter(({ signal }) => signal.name !== FILED_RESULT), result];
  const signals = all.map(({ signal }) => signal);
  return findResult(signals, settings)?.signal === result.signal ? all : columns;
}

function rateOf(amount: RunColumn, base: RunColumn, name: string): RunColumn {
  return {
    signal: { name: name.trim(), unit: null, kind: 'numeric', scope: 'perRun', levels: [] },
    values: amount.values.map((value, run) => value / (base.values[run] || NaN)),
    derivation: `${amount.signal.name} divided by ${base.signal.name}`,
    sources: [...amount.sources, ...base.sources],
  };
}

/** People fill in "defect" or "scrapped" only where there is something to say. */
function marksOnlyFailures({ signal: { name, kind, levels }, values }: RunColumn): boolean {
  if (!soundsBad(name) || count(values) === values.length || count(values) === 0) return false;
  if (kind === 'categorical')
    return !levels.some((level) => saysPass(level) || /^(n|no|nein|false)$/i.test(level));
  return min(values) === 1 && max(values) === 1;
}

function withPasses(column: RunColumn): RunColumn {
  const { signal, values } = column;
  const isText = signal.kind === 'categorical';
  return {
    ...column,
    signal: isText ? { ...signal, levels: [...signal.levels, NONE] } : signal,
    values: values.map((value) => (Number.isNaN(value) ? signal.levels.length : value)),
    derivation: `an empty cell counts as ${isText ? `“${NONE}”` : 'no failure'}`,
  };
}
