import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import type { Dataset, Series, Signal } from '../../../../schema/domain/data/dataset.ts';

/** The word with at most one other on either side: “Phase”, “recipe_step_no”, but no metric of a stage. */
const PHASE_HEADER =
  /^([a-z]+[\W_]*)?(phase|stage|step|operation)s?([\W_]*(name|id|no|nr|number|code))?\W*$/i;
const MOST_PHASES = 30;
/** Under any other header, two values in a row are more likely a switch. */
const FEWEST_UNNAMED = 3;
/** This share of the runs must go through the phases in one order, and through each once. */
const ORDERLY_SHARE = 0.5;

/** The stages that the runs go through, as a column records them. */
export interface Phases {
  signal: string;
  /** In order. */
  names: string[];
  /** What the column holds in each. */
  values: number[];
  /** By run, then phase: from its first sample to the first of the next. Null where the run skips it. */
  stretches: Map<string, (Stretch | null)[]>;
}

/** The column of phases, if there is one. Of several, the one that its header names, then the finest. */
export function findPhases(dataset: Dataset): Phases | null {
  const candidates = dataset.signals.flatMap((signal) => phasesIn(dataset, signal) ?? []);
  const merit = ({ signal, names }: Phases): number =>
    names.length + (PHASE_HEADER.test(signal) ? MOST_PHASES : 0);
  return highest(candidates, merit) ?? null;
}

/** With one more run, which may lack the column. */
export function withRun(phases: Phases, dataset: Dataset, run: string): Phases {
  const series = dataset.series(run, phases.signal);
  if (!series) return phases;
  const stretches = new Map(phases.stretches).set(run, stretchesOf(series, phases.values));
  return { ...phases, stretches };
}

export function phaseAt(phases: Phases | null, run: string, time: number): string | null {
  const index = phases?.stretches.get(run)?.findLastIndex((own) => own && own.from <= time) ?? -1;
  return phases?.names[index] ?? null;
}

function phasesIn(dataset: Dataset, signal: Signal): Phases | null {
  if (signal.scope !== 'timeCourse' || signal.kind === 'boolean') return null;
  const runs = dataset.runs.flatMap(({ name }) => {
    const series = dataset.series(name, signal.name);
    return series ? [{ name, series, entries: entriesOf(series) }] : [];
  });
  const orders = Map.groupBy(runs, ({ entries }) => entries.map(({ value }) => value).join());
  orders.delete('');
  const commonest = highest(
    orders.values(),
    (same) => same.length * MOST_PHASES + (same[0]?.entries.length ?? 0),
  );
  const order = commonest?.[0]?.entries.map(({ value }) => value) ?? [];
  const isOrderly = (commonest?.length ?? 0) >= dataset.runs.length * ORDERLY_SHARE;
  if (!isOrderly || !namesPhases(signal, order, commonest?.length ?? 0)) return null;

  return {
    signal: signal.name,
    names: order.map((value) => signal.levels[value] ?? String(value)),
    values: order,
    stretches: new Map(runs.map(({ name, series }) => [name, stretchesOf(series, order)])),
  };
}

function namesPhases(signal: Signal, order: readonly number[], runs: number): boolean {
  if (new Set(order).size < order.length || !order.every(Number.isInteger)) return false;
  if (PHASE_HEADER.test(signal.name)) return order.length > 1;
  const [first = NaN] = order;
  const countsUp = (first === 0 || first === 1) && order.every((value, at) => value === first + at);
  return runs > 1 && order.length >= FEWEST_UNNAMED && (signal.kind === 'categorical' || countsUp);
}

/** Each change of value; none where there are too many for phases. */
function entriesOf(
  { time, values }: Series,
  most = MOST_PHASES,
): { value: number; time: number }[] {
  const entries: { value: number; time: number }[] = [];
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isNaN(value) || value === entries.at(-1)?.value) continue;
    if (entries.length === most) return [];
    entries.push({ value, time: time[index] ?? NaN });
  }
  return entries;
}

/** A hold or a repeat counts as part of the furthest phase that the run has reached. */
function stretchesOf(series: Series, order: readonly number[]): (Stretch | null)[] {
  const stretches: (Stretch | null)[] = order.map(() => null);
  const end = series.time.at(-1) ?? NaN;
  let reached = -1;
  for (const { value, time } of entriesOf(series, Infinity)) {
    const phase = order.indexOf(value);
    if (phase <= reached) continue;
    const before = stretches[reached];
    if (before) before.until = time;
    stretches[phase] = { from: time, until: end };
    reached = phase;
  }
  return stretches;
}
