import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import {
  count,
  max,
  median,
  min,
  present,
  steps,
} from '../../../../schema/domain/data/statistics.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import { rankScores } from '../../study/outcome/search/response.ts';
import { distinctValues, plainHeader } from '../columns.ts';
import { filedAs, nameWithoutVerdict } from '../names/filed-as.ts';
import { ascends } from '../rows.ts';
import type { Layout } from '../triage/triage.ts';
import { namesOthers } from './names-others.ts';
import { asRunTable } from './run-columns.ts';
import { SCATTERED, scatterOf } from './scatter.ts';
import { idColumnOf } from './stand-alone.ts';

/** Fewer values than this show neither a course nor the lack of one. */
const FEWEST_TO_JUDGE = 20;
/** Independent values seldom scatter less than this, even where they are so few. */
const SMOOTH = 0.5;
/** This share of a logger's steps are within a tenth of the usual one. */
const EVEN = 0.8;
const NAMES_SAMPLES = /time|date|sample/;

interface Sides {
  good: Layout[];
  bad: Layout[];
}

/**
 * Where items were sorted into `passed.csv` and `failed.csv`, each row is a run and its table gives
 * its result. Recordings that are named so stay as they are, and are runs themselves.
 */
export function withFiledItems(
  layouts: readonly Layout[],
  settings: AnalysisSettings,
): readonly Layout[] {
  if (namesOthers(settings) || (settings.study ?? 'outcome') !== 'outcome') return layouts;
  const main = layouts.filter(({ family }) => family === 0);
  const filed = filedAs(main.map(({ table }) => table));
  const { bad = [], good = [] } = Object.groupBy(main, (_, at) =>
    filed[at] === 'bad' ? 'bad' : 'good',
  );
  if (bad.length === 0 || good.length === 0 || !main.every(mayHoldItems)) return layouts;

  // A short table says too little of what its columns are for.
  const largest = main.reduce((a, b) => (b.table.rowCount > a.table.rowCount ? b : a));
  const id = idColumnOf(largest);
  const sides = { good, bad };
  const areItems =
    (settings.study === 'outcome' && good.length === 1 && !largest.runColumn) ||
    (areOneStream(sides) &&
      ((id && areNamedApart(sides, id)) ||
        (!filed.includes(null) && lookLikeItems(sides, largest))));
  if (!areItems) return layouts;

  const { signals } = asRunTable(largest);
  return layouts.map((layout): Layout => {
    if (layout.family !== 0) return layout;
    const isSignal = (column: Column): boolean => {
      const twin = twinIn(largest, column);
      return twin ? signals.includes(twin) : layout.signals.includes(column);
    };
    return {
      ...layout,
      kind: 'perRun',
      runColumn: id && twinIn(layout, id),
      signals: layout.table.columns.filter(isSignal),
      hasFailed: bad.includes(layout),
    };
  });
}

function twinIn({ table }: Layout, column: Column): Column | undefined {
  if (table.columns.includes(column)) return column;
  return table.columns.find((each) => plainHeader(each) === plainHeader(column));
}

/** An elapsed time that scatters is how long each item took, and no clock. */
function mayHoldItems({ kind, series, runsAcross, log, time }: Layout): boolean {
  if (kind === 'perRun') return !series;
  const hasClock =
    time?.elapsed && !time.elapsed.timeOfDay && !(scatterIn(time.elapsed.values) >= SMOOTH);
  return kind === 'timeCourse' && !series && !runsAcross && !log && !hasClock;
}

/** The share of the bad tables' values that a good table has too. Samples are numbered anew in each run. */
function sharedOf({ good, bad }: Sides, column: Column): number {
  const valuesIn = (side: readonly Layout[]): Set<string | number> =>
    new Set(
      side.flatMap((layout) => {
        const twin = twinIn(layout, column);
        return twin ? [...distinctValues(twin)] : [];
      }),
    );
  const ofBad = valuesIn(bad);
  return ofBad.intersection(valuesIn(good)).size / ofBad.size;
}

/** A few items may be in both, having passed on a second try. */
function areNamedApart(sides: Sides, id: Column): boolean {
  return !NAMES_SAMPLES.test(plainHeader(id)) && sharedOf(sides, id) < 1 / 2;
}

/** With no names, by the lack of a course. */
function lookLikeItems(sides: Sides, { runColumn, signals }: Layout): boolean {
  const { good, bad } = sides;
  // Batches that are wholly good or wholly bad are the runs.
  if (runColumn && sharedOf(sides, runColumn) < 1 / 2) return false;

  const scatters = signals
    .filter((column) => column.type === 'number' && !isCounter(column.values))
    .map((column) =>
      [good, bad].map((side) =>
        min(
          Float64Array.from(side, (layout) => {
            const twin = twinIn(layout, column);
            return twin?.type === 'number' ? scatterIn(twin.values, FEWEST_TO_JUDGE) : NaN;
          }),
        ),
      ),
    )
    .filter((pair) => pair.some(Number.isFinite));
  const smooth = scatters.filter((pair) => pair.some((scatter) => scatter < SMOOTH));
  // A steady signal scatters too, until something happens to it.
  const hasEpisode = smooth.some(([ofGood = NaN]) => ofGood >= SCATTERED);
  return !hasEpisode && smooth.length < scatters.length / 2;
}

function isCounter(values: Float64Array): boolean {
  return ascends(values) && values.every(Number.isInteger);
}

function scatterIn(values: Float64Array, fewest = 0): number {
  return count(values) < fewest ? NaN : scatterOf(rankScores(present(values)));
}

function timesOf({ time }: Layout): Float64Array {
  return time?.instants ?? (time?.elapsed?.timeOfDay ? time.elapsed.values : new Float64Array());
}

/**
 * Whether the tables could be one line's items, sorted. Those take turns in time, which leaves uneven
 * gaps. With no times, `B1_ok`, `B2_ok` and `B3_nok` are three runs, and `B1_ok` and `B1_nok` are not.
 */
function areOneStream({ good, bad }: Sides): boolean {
  const all = [...good, ...bad];
  const isUndated = all.every((layout) => timesOf(layout).length === 0);
  function belongTogether(a: Layout, b: Layout): boolean {
    if (isUndated)
      return good.length === 1 || nameWithoutVerdict(a.table) === nameWithoutVerdict(b.table);
    const [own, other] = [timesOf(a), timesOf(b)];
    return min(own) <= max(other) && min(other) <= max(own);
  }
  return (
    bad.every((own) => good.some((other) => belongTogether(own, other))) && !all.every(isLogged)
  );
}

function isLogged(layout: Layout): boolean {
  const pauses = steps(present(timesOf(layout))).map(Math.abs);
  const usual = median(pauses);
  const even = pauses.filter((pause) => Math.abs(pause - usual) <= usual / 10);
  return usual > 0 && even.length >= pauses.length * EVEN;
}
