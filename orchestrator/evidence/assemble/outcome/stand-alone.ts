import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import {
  correlation,
  count,
  mean,
  median,
  present,
  steps,
} from '../../../../schema/domain/data/statistics.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import { rankScores } from '../../study/outcome/search/response.ts';
import { saysPass } from '../../study/roles/vocabulary.ts';
import { conditionIn } from '../bad-conditions.ts';
import { asSignal, distinctValues, filledCells, plainHeader } from '../columns.ts';
import {
  ABOUT_MANY_RUNS,
  ABOUT_VARIATION,
  asksAboutSomeTime,
  asksWhatDrives,
} from '../question-words.ts';
import { allRows, ascends, groupRows, pick } from '../rows.ts';
import type { Layout } from '../triage/triage.ts';
import { isByHand } from './dated-rows.ts';
import { singlesOutFew } from './far-results.ts';
import { BEYOND_CHANCE, hasEpisode, SCATTERED, scatterOf, withoutSkew } from './scatter.ts';

/** Failures that come in longer stretches than this, on average, are a recording's bad spells. */
const LONGEST_SCATTER = 3;
/** With no clock, so few far-off rows are only bad items. */
const WILD_ROWS = 3;
const FEWEST_SCATTERED = 30;
/** A time of no more values than this, which repeat within a run, is a setting. */
const LEVELS_OF_A_SETTING = 5;

/**
 * Whether the rows of what looks like a time course are things in their own right. `isAlone` says
 * that the table holds all of them, and is not one run of several.
 */
export function standAlone(
  layout: Layout,
  result: Column,
  settings: AnalysisSettings,
  isAlone: boolean,
): boolean {
  const { time, runColumn } = layout;
  const times = time?.instants ?? time?.elapsed?.values;
  const isTimed = time?.elapsed !== undefined && ascends(time.elapsed.values);
  const isAsked = asksWhatDrives(settings) || ABOUT_MANY_RUNS.test(settings.question ?? '');
  return (
    (!isTimed && idColumnOf(layout) !== undefined) ||
    failsHereAndThere(outcomesIn(result, isAlone && !runColumn ? settings : null)) ||
    (isAsked && !runColumn && times !== undefined && new Set(times).size > times.length / 2) ||
    (isAlone && asksWhatDrives(settings) && hasTimeAsSetting(layout)) ||
    (isAlone && variesFromRowToRow(layout, result, settings))
  );
}

/** The column that gives each row a name of its own, or nearly each. */
export function idColumnOf({ table, kind, runColumn, prose, time }: Layout): Column | undefined {
  if (kind === 'perRun') return runColumn;
  return table.columns.find(
    (column) =>
      (column.type === 'text' ||
        /(^| )(id|serial|part)( (id|no|number))?$/.test(plainHeader(column))) &&
      !prose.includes(column) &&
      !time?.columns.includes(column) &&
      filledCells(column) > table.rowCount * 0.9 &&
      distinctValues(column).size > table.rowCount * 0.9,
  );
}

/** The filled cells, as pass or fail where `--bad` or their words say which is which. */
function outcomesIn(result: Column, settings: AnalysisSettings | null): unknown[] {
  const cells = [...result.values].filter((value) => value !== null && !Number.isNaN(value));
  if (result.type === 'text') {
    const passes = new Set([...distinctValues(result)].filter((text) => saysPass(String(text))));
    return passes.size > 0 ? cells.map((cell) => passes.has(cell ?? '')) : cells;
  }
  // With no target, the result is the column of the first condition.
  const [bad] = settings?.target === undefined ? (settings?.bad ?? []) : [];
  if (bad === undefined) return cells;
  const { holdsFor } = conditionIn(bad, [asSignal(result, 'perRun')], '--bad');
  return cells.map((cell) => holdsFor(Number(cell)));
}

function failsHereAndThere(cells: readonly unknown[]): boolean {
  if (new Set(cells).size !== 2) return false;
  const ofFirst = cells.filter((value) => value === cells[0]).length;
  const spells = cells.filter((value, row) => row > 0 && value !== cells[row - 1]).length / 2;
  return Math.min(ofFirst, cells.length - ofFirst) < LONGEST_SCATTER * spells;
}

/** As in a designed experiment, where "Time" is how long each trial was held. */
function hasTimeAsSetting({ time, runColumn }: Layout): boolean {
  const times = time?.instants ? undefined : time?.elapsed?.values;
  if (!times || ascends(times) || new Set(times).size > LEVELS_OF_A_SETTING) return false;
  const moments = new Set(Array.from(times, (each, row) => `${runColumn?.values[row]} ${each}`));
  return moments.size <= times.length / 2;
}

/** A result that follows no course and has no episode can only be explained by what else is in its row. */
function variesFromRowToRow(
  { time, runColumn, series, signals }: Layout,
  result: Column,
  settings: AnalysisSettings,
): boolean {
  if (result.type !== 'number' || series || signals.length < 2 || asksAboutSomeTime(settings))
    return false;
  const { values } = result;
  const isLinked = (own: Float64Array): boolean =>
    signals.some((other) => other !== result && movesWith(own, other));
  if (time && !ABOUT_VARIATION.test(settings.question ?? '')) {
    const isReport = time.instants && isByHand(time.instants);
    if (!isReport || !isLinked(values)) return false;
  }
  if (count(values) < FEWEST_SCATTERED) return false;
  if (time) return scatterOf(values) >= SCATTERED && !hasEpisode(withoutSkew(present(values)), 1);
  const ranks = rankScores(values);
  if (scatterOf(values) >= SCATTERED && !hasEpisode(present(ranks), WILD_ROWS + 1)) return true;
  if (!runColumn) return false;

  // Lots differ in level too. Where a few stand out, they are the bad runs, unless the drivers are asked for.
  const lots = [
    ...groupRows(allRows(values.length), (row) => runColumn.values[row] ?? null).values(),
  ];
  const ofLots = (figure: (own: Float64Array) => number, of: Float64Array): Float64Array =>
    Float64Array.from(lots, (rows) => figure(pick(of, rows)));
  if (!(median(ofLots(scatterOf, ranks)) >= SCATTERED)) return false;
  return (
    asksWhatDrives(settings) ||
    (isLinked(ranks) && !singlesOutFew(ofLots(mean, withoutSkew(values))))
  );
}

/** From row to row, so that a change over time which both share does not count. */
function movesWith(values: Float64Array, other: Column): boolean {
  if (other.type === 'text') return false;
  const link = correlation(steps(values), steps(other.values));
  return Math.abs(link) * Math.sqrt(count(values)) > BEYOND_CHANCE;
}
