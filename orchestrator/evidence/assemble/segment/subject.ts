import { marksStretch, namesRuns } from '../../../../schema/domain/data/analysis-settings.ts';
import type { Column, NumericColumn } from '../../../../schema/domain/data/table.ts';
import { soundsBad } from '../../study/roles/vocabulary.ts';
import type { AssemblyInput } from '../assembly.ts';
import { asksWho } from '../question-words.ts';
import { isValueColumn } from '../triage/long-table.ts';
import type { Layout } from '../triage/triage.ts';
import { hasDatesAcross, splitByDate, UNNAMED_AMOUNT } from './dates-across.ts';
import { withDerivedColumns } from './derived-columns.ts';
import { type Dimensions, findDimensions } from './dimensions.ts';
import { withIncrements } from './increments.ts';
import {
  isMeantAsRate,
  measureAskedAbout,
  type Measures,
  measuresNamed,
  measuresOf,
  numberColumns,
  ROWS,
} from './measures.ts';

/** The table that holds the target, and what its columns are. */
export interface TargetTable {
  /** All tables, with the columns that were worked out for the target. */
  layouts: readonly Layout[];
  main: Layout;
  /** Null where the table has several amounts, and nothing says which is meant. */
  measures: Measures | null;
  /** Whether the target or the question names them. */
  isNamed: boolean;
  dimensions: Dimensions;
}

export type Answerable = TargetTable & { measures: Measures };

/** With this many, a table of named values is one of slices and no list of metrics. */
const DIMENSIONS_OF_SLICES = 3;
/** Such as units, revenue and cost. */
const AMOUNTS_OF_A_LEDGER = 3;
const FEWEST_EVENTS = 200;
const SHARE_OF_TURNS = 0.25;
const PROBES = [0.25, 0.5, 0.75];

/** The choice of study and the assembly both ask, and the answer takes a pass over the rows. */
const subjects = new WeakMap<AssemblyInput, TargetTable | undefined>();

export function subjectOf(input: AssemblyInput): TargetTable | undefined {
  if (!subjects.has(input)) subjects.set(input, findSubject(input));
  return subjects.get(input);
}

function findSubject({ layouts: asRead, settings }: AssemblyInput): TargetTable | undefined {
  const { target } = settings;
  const amounts = withIncrements(asRead.flatMap(splitByDate), settings.study === 'segment');
  const layouts = withDerivedColumns(amounts, target);
  const largestFirst = layouts.toSorted((a, b) => b.table.rowCount - a.table.rowCount);
  for (const main of largestFirst) {
    const named = target ?? (main.splitFrom && UNNAMED_AMOUNT);
    const measures =
      named === undefined ? measureAskedAbout(main, settings) : measuresNamed(main, named);
    if (!measures) continue;
    const dimensions = findDimensions(main, measures, layouts);
    return { layouts, main, measures, isNamed: true, dimensions };
  }
  const [main] = largestFirst;
  if (!main) return undefined;
  const dimensions = findDimensions(main, { amount: ROWS, base: null }, layouts);
  // What a question about requests or orders complains of is often no column of amounts.
  const isOpen = asksWho(settings) && areEvents(main);
  const [only, ...others] = target === undefined && !isOpen ? amountsIn({ main, dimensions }) : [];
  const measures = only && others.length === 0 ? measuresOf(only) : null;
  return { layouts, main, measures, isNamed: false, dimensions };
}

function amountsIn({
  main,
  dimensions,
}: Pick<TargetTable, 'main' | 'dimensions'>): NumericColumn[] {
  return numberColumns(main).filter((column) => !dimensions.columns.includes(column));
}

/** Whether the flags, the question and the shape of the data ask which slices explain a change. */
export function asksForSlices(input: AssemblyInput): boolean {
  const { settings, layouts } = input;
  const { target } = settings;
  if (namesRuns(settings)) return false;
  if (target !== undefined && layouts.some((layout) => isMeantAsRate(layout, target))) return true;
  const tables = target === undefined ? layouts : withIncrements(layouts, false);
  if (withDerivedColumns(tables, target).some((layout, at) => layout !== tables[at])) return true;
  if (marksStretch(settings) && layouts.every(hasDatesAcross)) return layouts.length > 0;
  if (asksAboutEvents(input)) return true;
  const subject = slicedSubject(input);
  if (!subject) return false;

  const { main, measures, isNamed, dimensions } = subject;
  const { series, runColumn } = main;
  // No other study can tell these rows apart, so this one asks for its target if it must.
  if (!series && !runColumn && dimensions.nameTheRows) return true;
  const amounts = amountsIn(subject);
  const isLedger = dimensions.needed > 1 && amounts.length <= AMOUNTS_OF_A_LEDGER;
  // Failures beside other amounts may be meant as a total or as a rate, so the study asks.
  if (!measures)
    return isLedger && !series?.name && amounts.some(({ header }) => soundsBad(header));
  if (series?.name && !isNamed) return false;
  const isMetrics = series?.name && measures.amount !== ROWS && isValueColumn(measures.amount);
  if (isMetrics && dimensions.columns.length < DIMENSIONS_OF_SLICES) return false;
  // A question about one of several columns is about their signals, unless they only add up, as sales do.
  const isOfAllRows =
    target !== undefined || amounts.length === 1 || (isLedger && !measures.isMean);
  return isOfAllRows && (dimensions.needed > 1 || (isNamed && series !== null));
}

/** The target's table, if its rows share their times and differ by more than their run. */
export function slicedSubject(input: AssemblyInput): TargetTable | undefined {
  const { settings, layouts } = input;
  // Runs that each count time from their own start share their times too.
  const mayBeSlices = (layout: Layout): boolean =>
    !(layout.runColumn && !layout.time?.instants && !marksStretch(settings)) && sharesTimes(layout);
  const subject = layouts.some(mayBeSlices) ? subjectOf(input) : undefined;
  if (!subject || !mayBeSlices(subject.main)) return undefined;
  return subject.dimensions.needed < (subject.main.runColumn ? 2 : 1) ? undefined : subject;
}

/**
 * A row for each request or order has a time of its own, and belongs to someone else than the row
 * before. Where more is measured than the target, the signals are compared, unless the question is who.
 */
function asksAboutEvents(input: AssemblyInput): boolean {
  const { settings, layouts } = input;
  const isAboutWho = asksWho(settings);
  const subject =
    (isAboutWho || marksStretch(settings)) && layouts.some(areEvents) && subjectOf(input);
  if (!subject || !(subject.isNamed || isAboutWho) || !areEvents(subject.main)) return false;
  return subject.dimensions.columns.length > 0 && (isAboutWho || amountsIn(subject).length <= 1);
}

function areEvents({ time, runColumn, series, signals }: Layout): boolean {
  return !!time?.instants && !runColumn && !series && signals.some(takesTurns);
}

/** A machine's state, in contrast, lasts for many rows. */
function takesTurns({ type, values }: Column): boolean {
  if (type !== 'text') return false;
  const turns = values.filter((value, row) => value !== values[row - 1]).length;
  return values.length >= FEWEST_EVENTS && turns > values.length * SHARE_OF_TURNS;
}

/** A quick look, so that other studies' tables are spared the search for dimensions. */
function sharesTimes({ time }: Layout): boolean {
  const times = time?.elapsed?.values ?? time?.instants ?? new Float64Array();
  return PROBES.some((part) => {
    const probe = times[Math.floor(part * times.length)] ?? NaN;
    return times.indexOf(probe) < times.lastIndexOf(probe);
  });
}
