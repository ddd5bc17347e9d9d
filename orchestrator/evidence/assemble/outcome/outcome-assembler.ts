import { InputError } from '../../../../schema/domain/common/input-error.ts';
import { counted, listed } from '../../../../schema/domain/common/wording.ts';
import type { AnalysisSettings } from '../../../../schema/domain/data/analysis-settings.ts';
import { columnarDataset } from '../../../../schema/domain/data/columnar.ts';
import type { Dataset, Run } from '../../../../schema/domain/data/dataset.ts';
import { present } from '../../../../schema/domain/data/statistics.ts';
import { FEWEST_OF_A_KIND, resultOf, resultValues } from '../../study/outcome/result.ts';
import { saysNoVerdict } from '../../study/roles/vocabulary.ts';
import { buildDataset, describeTables, startAssembly } from '../assembly-steps.ts';
import type { Assembler, Assembly, AssemblyInput } from '../assembly.ts';
import { badConditions } from '../bad-conditions.ts';
import { doubtAbout } from '../doubt.ts';
import type { Remarks, Stretch } from '../placement.ts';
import { remarksIn } from '../prose.ts';
import { asksAboutChange, asksWhatDrives } from '../question-words.ts';
import { segmentAssembler } from '../segment/segment-assembler.ts';
import { unitFlaws } from '../signals/unit-flaws.ts';
import { placeRuns } from '../time/place-runs.ts';
import type { Layout } from '../triage/triage.ts';
import { singlesOutFew } from './far-results.ts';
import { findResult, isVerdict } from './find-result.ts';
import { asTestTable } from './long-results.ts';
import { namesOthers } from './names-others.ts';
import { type PlacedRows, placeRows } from './place-rows.ts';
import { rateColumns, withFiledResult, withResult } from './result-column.ts';
import { asRunTable, runColumns } from './run-columns.ts';
import { type RunsShape, shapeOf } from './shape.ts';

type Assembled = Omit<Assembly, 'study' | 'suspectChosenBy'>;

/** With fewer runs than these, the target chooses suspects for the `runs` study. */
const FEWEST = { rows: 20, timeCourses: 30 };
/** Among more rows than this, a few far-off results are wild rows, and bad runs are a class. */
const MOST_TO_SINGLE_OUT = 100;
/** Among more rows than this, the most unusual one is the answer to no question. */
const MOST_WITHOUT_A_TARGET = 500;
const NAMES_SHOWN = 8;
const MOST_REMARKS = 1000;

/** Gives each of many runs its result. Where the runs are rows, the data set holds columns. */
export const outcomeAssembler: Assembler = {
  isAskedFor(input) {
    const { settings } = input;
    if (namesOthers(settings)) return false;
    const filed = input.layouts.filter(({ hasFailed }) => hasFailed !== undefined);
    if (filed.length > 0) return areEnough(filed) || !filed.every(({ runColumn }) => runColumn);
    const shape = shapeOf(input);
    const { areRowsRuns, results, runs, isGuessed } = shape;
    if (!outranksSegment(input, shape) && segmentAssembler.isAskedFor(input)) return false;
    if (settings.bad?.length)
      return areRowsRuns && runs > MOST_TO_SINGLE_OUT && isOneColumn(settings);
    if (!results || (isGuessed && singlesOutFew(results)))
      return areRowsRuns && runs > MOST_WITHOUT_A_TARGET;
    if (!areRowsRuns) return runs >= FEWEST.timeCourses && !singlesOutFew(results);
    const isNamed = input.layouts[0]?.kind === 'perRun' || shape.long !== undefined;
    const isAboutFew =
      runs <= MOST_TO_SINGLE_OUT && new Set(results).size > 2 && singlesOutFew(results);
    return !isNamed || (runs >= FEWEST.rows && (!isAboutFew || asksWhatDrives(settings)));
  },

  assemble(input) {
    if (namesOthers(input.settings)) {
      throw new InputError(
        '--study outcome compares all runs by their result, so it has no use for --suspect, --baseline, --exclude, --after or --until. Leave them out, or choose another study.',
      );
    }
    const { data, remarks } = startAssembly(input);
    const { areRowsRuns, long } = shapeOf(input);
    const assembled = areRowsRuns
      ? fromRows(input, data, remarks, long)
      : fromCourses(input, data, remarks);
    const runs = byResult(assembled.dataset, input.settings);
    const unknown = runs.filter(
      ({ role }, at) => role === 'excluded' && assembled.dataset.runs[at]?.role !== role,
    );
    if (data[0] && unknown.length > 0) {
      const names = listed(
        unknown.map(({ name }) => name),
        NAMES_SHOWN,
      );
      remarks.doubts.push(
        doubtAbout(
          data[0].table,
          `Left out ${counted(unknown.length, 'run')} with no result: ${names}.`,
        ),
      );
    }
    return { ...assembled, dataset: { ...assembled.dataset, runs }, suspectChosenBy: 'result' };
  },
};

/** Fewer items are left to the `runs` study, if they have names to be told apart by. */
function areEnough(filed: readonly Layout[]): boolean {
  const [passed = 0, failed = 0] = [false, true].map((side) =>
    filed.reduce(
      (rows, { hasFailed, table }) => rows + (hasFailed === side ? table.rowCount : 0),
      0,
    ),
  );
  return passed + failed >= FEWEST.rows && Math.min(passed, failed) >= FEWEST_OF_A_KIND;
}

/** Dated rows may be either. They are runs if each has a name or a verdict, and nobody asks about a change. */
function outranksSegment(
  { layouts, settings }: AssemblyInput,
  { areRowsRuns, isReport, results, long }: RunsShape,
): boolean {
  const [main] = layouts;
  if (!main || !areRowsRuns || !results) return false;
  if (isReport) return true;
  const isNamed = main.kind === 'perRun' || long !== undefined;
  if (!main.time) return isNamed;
  const isAsked = !main.time.instants && asksWhatDrives(settings);
  // The amount of a rate is a count, however few values it takes.
  const hasVerdicts = !rateColumns(layouts, settings) && new Set(present(results)).size === 2;
  return (isNamed || hasVerdicts || isAsked) && !asksAboutChange(settings);
}

function isOneColumn({ bad = [], target }: AnalysisSettings): boolean {
  const columns = [
    ...bad.map((text) => text.split(/[<=>]/)[0]?.trim()),
    ...(target ? [target] : []),
  ];
  return new Set(columns).size === 1;
}

function fromCourses(input: AssemblyInput, data: readonly Layout[], remarks: Remarks): Assembled {
  const { stretches, ...placed } = buildDataset(
    placeRuns(data, input.settings, input.unreadable, remarks),
    remarks,
  );
  const { files, passages } = describeTables(input.layouts, stretches, remarks);
  const flaws = placed.signals.flatMap((signal) => unitFlaws(signal, placed.dataset.clock));
  return {
    ...placed,
    files,
    passages: [...stretches.flatMap(remarksIn), ...passages],
    doubts: remarks.doubts,
    flaws,
  };
}

function fromRows(
  { layouts, settings }: AssemblyInput,
  data: readonly Layout[],
  remarks: Remarks,
  long: RunsShape['long'],
): Assembled {
  const tables = new Map(
    data.filter(({ kind }) => kind !== 'events').map((layout) => [layout, asRunTable(layout)]),
  );
  for (const each of long ?? []) tables.set(each.layout, asTestTable(each));
  const { names, placed } = placeRows([...tables.values()], remarks, long);
  const written = runColumns(placed, names.length, remarks);
  const columns = withResult(withFiledResult(written, placed, settings), data, settings);
  const dataset = columnarDataset(
    {
      runs: names.map((name) => ({ name, role: 'baseline' })),
      signals: columns.map(({ signal }) => signal),
      clock: { unit: 'row', zero: 'the first row' },
      events: [],
    },
    new Map(columns.map(({ signal, values }) => [signal.name, values])),
    new Map(
      columns.flatMap(({ signal, derivation }) => (derivation ? [[signal.name, derivation]] : [])),
    ),
  );

  const stretchOf = ({ layout, rows, places }: PlacedRows, at: number): Stretch => ({
    layout,
    rows: rows.subarray(at, at + 1),
    time: new Float64Array(1),
    run: names[places[at] ?? 0] ?? '',
    writtenAs: '',
    doubtful: false,
  });
  const { files, passages } = describeTables(
    layouts.map((layout) => tables.get(layout) ?? layout),
    placed.map((each) => stretchOf(each, 0)),
    remarks,
  );
  const noted = placed
    .filter(({ layout }) => layout.prose.length > 0)
    .flatMap((each) => Array.from(each.rows, (_, at) => remarksIn(stretchOf(each, at))).flat());
  return {
    dataset,
    signals: [],
    columns,
    events: [],
    passages: [...noted.slice(0, MOST_REMARKS), ...passages],
    // A table feeds a run with every row, which no grid of runs by files could show.
    files: files.map((use) => ({ ...use, runs: [] })),
    doubts: remarks.doubts,
    flaws: [],
  };
}

/** A run that fails is a suspect, and one with no result is left out. */
function byResult(dataset: Dataset, settings: AnalysisSettings): Run[] {
  const signal = findResult(dataset.signals, settings)?.signal;
  if (!signal) throw noResultError(dataset);
  const bad = badConditions(dataset.signals, settings);
  if (bad.some((each) => each.signal !== signal)) {
    throw new InputError(
      `--study outcome explains one column, so --bad must be about “${signal.name}” alone.`,
    );
  }
  if (dataset.signals.length === 1) {
    throw new InputError(
      `“${signal.name}” is all that is recorded of these runs, so there is nothing to explain it with. Add columns for their settings, materials or measurements.`,
    );
  }
  const undecided = signal.levels.map(saysNoVerdict);
  const named = dataset.runs.map((run): Run => {
    if (run.role === 'excluded') return run;
    const values = dataset.series(run.name, signal.name)?.values;
    if (bad.some(({ holdsFor }) => values?.some(holdsFor))) return { ...run, role: 'suspect' };
    return undecided[values?.at(-1) ?? -1] ? { ...run, role: 'excluded' } : run;
  });
  if (bad.length > 0 && !named.some(({ role }) => role === 'suspect'))
    throw new InputError(`--bad "${bad[0]?.text}" fits no run.`);

  const result = resultOf({ ...dataset, runs: named }, signal);
  const values = resultValues({ ...dataset, runs: named }, result);
  return named.map(({ name }, run) => {
    if (Number.isNaN(values[run])) return { name, role: 'excluded' };
    return { name, role: result.failure && values[run] === 1 ? 'suspect' : 'baseline' };
  });
}

function noResultError({ runs, signals }: Dataset): InputError {
  const likely = signals.filter(isVerdict);
  const names = (likely.length > 0 ? likely : signals.slice(-NAMES_SHOWN)).map(
    ({ name }) => `“${name}”`,
  );
  return new InputError(
    `Nothing says which column is the result of these ${counted(runs.length, 'run')}. Name it with --target, such as ${listed(names, NAMES_SHOWN).replace(' and ', ' or ')}. To look at single runs instead, give --suspect or --study runs.`,
  );
}
