import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import type { Signal } from '../../../schema/domain/data/dataset.ts';
import type { Column, Doubt } from '../../../schema/domain/data/table.ts';
import { conversionFactor } from '../../../schema/domain/data/units.ts';
import type { FileUse } from '../../../schema/domain/diagnosis/analysis-summary.ts';
import { describeTables, startAssembly } from '../assemble/assembly-steps.ts';
import { withKnownLogs } from '../assemble/logs/known-logs.ts';
import { asLogSignal } from '../assemble/logs/signals.ts';
import { withYears } from '../assemble/logs/year.ts';
import { folded } from '../assemble/names/run-id.ts';
import type { Remarks } from '../assemble/placement.ts';
import { buildSignal, type SourcedSeries } from '../assemble/signals/build-signal.ts';
import { asRate } from '../assemble/signals/counters.ts';
import { groupTracks, looseName, type TrackGroup } from '../assemble/signals/group-tracks.ts';
import { type Track, tracksOf } from '../assemble/signals/tracks.ts';
import { placeRuns } from '../assemble/time/place-runs.ts';
import { assertNoGuessMatters } from '../assemble/triage/guesses.ts';
import { triage } from '../assemble/triage/triage.ts';
import type { Originals } from '../bundle/read-originals.ts';
import type { Terms } from './baseline.ts';

const AS_NUMBERS = { isOneSeries: true, kind: 'numeric' } as const;

export interface NewRun {
  name: string;
  /** By the name that the signal has in the good runs. */
  series: ReadonlyMap<string, SourcedSeries>;
}

export interface NewRuns {
  runs: NewRun[];
  /** With the categories and the log messages that only the new runs have. */
  terms: Terms;
  files: FileUse[];
  doubts: Doubt[];
}

/** Matches the tables into runs, on the good runs' clock and under their signals' names and units. */
export function assembleNewRuns(
  { tables, unreadable }: Originals,
  settings: AnalysisSettings,
  good: Terms,
): NewRuns {
  const known = new Set(good.signals.map(({ name }) => name));
  const loosely = new Set(good.signals.map(({ name, unit }) => looseName(name, unit)));
  const isSignal = ({ header, subheader = header, unit }: Column): boolean =>
    [header, subheader].some((name) => loosely.has(looseName(name, unit)));
  const sorted = triage(tables, settings, isSignal);
  const layouts = withKnownLogs(withYears(sorted, settings), good.signals);
  assertNoGuessMatters(layouts, settings);
  const { data, remarks } = startAssembly({ tables, layouts, settings, unreadable });
  const { runs, stretches } = placeRuns(data, settings, unreadable, remarks, good.clock);
  const groups = groupTracks(stretches.flatMap(tracksOf));

  const matched = good.signals.map((signal) => {
    const isCounter = good.counters.has(signal.name);
    const group = groupFor(signal, groups, known, isCounter);
    return group ? inTermsOf(signal, group, { good, isCounter, remarks }) : { signal, byRun: null };
  });
  const programs = new Set(good.signals.flatMap(({ logSource }) => logSource?.program ?? []));
  const newMessages = groups
    .filter(({ name, tracks: [{ layout }] }) => layout.log && !known.has(name))
    .flatMap((group) => asLogSignal(buildSignal(group, remarks, AS_NUMBERS)) ?? [])
    // A message is new only in a program whose log the good runs have.
    .filter(({ signal }) => signal.logSource && programs.has(signal.logSource.program));
  const seriesOf = (run: string): [string, SourcedSeries][] =>
    [...matched, ...newMessages].flatMap(({ signal, byRun }) => {
      const series = byRun?.get(run);
      return series ? [[signal.name, series]] : [];
    });
  return {
    runs: runs.map(({ name }) => ({ name, series: new Map(seriesOf(name)) })),
    terms: { ...good, signals: [...matched, ...newMessages].map(({ signal }) => signal) },
    files: describeTables(layouts, stretches, remarks).files,
    doubts: remarks.doubts,
  };
}

/** The columns with the signal's header, or else with its name in another spelling or unit, or under a heading. */
function groupFor(
  signal: Signal,
  groups: readonly TrackGroup[],
  known: ReadonlySet<string>,
  isCounter: boolean,
): TrackGroup | undefined {
  const wanted = looseName(signal.name, signal.unit);
  const others = groups.filter(({ name }) => !known.has(name));
  const underHeading = others.filter(
    ({ unit, tracks: [{ column }] }) =>
      column.subheader && looseName(column.subheader, unit) === wanted,
  );
  const candidates = [
    ...groups.filter(({ name }) => name === signal.name),
    ...others.filter(({ name, unit }) => looseName(name, unit) === wanted),
    // Of two such columns, nothing says which is meant.
    ...(underHeading.length === 1 ? underHeading : []),
  ];
  return candidates
    .map((group) => withUnitRespelt(group, signal.unit))
    .find(
      ({ unit, tracks: [{ scope }] }) =>
        (scope === signal.scope || signal.kind === 'categorical') &&
        (isCounter ||
          unit === null ||
          signal.unit === null ||
          conversionFactor(unit, signal.unit) !== null),
    );
}

/** A header in capitals has its unit in capitals too. */
function withUnitRespelt(group: TrackGroup, unit: string | null): TrackGroup {
  const isRespelt = (own: string | null): boolean =>
    own !== null && folded(own) === folded(unit ?? '') && conversionFactor(own, unit) === null;
  if (!isRespelt(group.unit)) return group;
  const respelt = (track: Track): Track => (isRespelt(track.unit) ? { ...track, unit } : track);
  const [first, ...rest] = group.tracks;
  return { ...group, unit, tracks: [respelt(first), ...rest.map(respelt)] };
}

/** What a few new rows would suggest gives way to what the good runs showed the signal to be. */
function inTermsOf(
  signal: Signal,
  group: TrackGroup,
  { good, isCounter, remarks }: { good: Terms; isCounter: boolean; remarks: Remarks },
): { signal: Signal; byRun: ReadonlyMap<string, SourcedSeries> } {
  const unit = isCounter ? group.unit : (signal.unit ?? group.unit);
  const read = buildSignal({ ...group, unit }, remarks, {
    isOneSeries: true,
    kind: signal.kind,
    knownLevels: signal.levels,
  });
  const built = isCounter ? asRate(read, good.clock.unit) : read;
  const conformed = (series: SourcedSeries): SourcedSeries =>
    signal.scope === 'timeCourse'
      ? series
      : { ...series, time: new Float64Array(1), values: series.values.subarray(0, 1) };
  return {
    signal: {
      ...signal,
      levels: read.signal.levels,
      ...(built.signal.hasBadSamples && { hasBadSamples: true }),
    },
    byRun: new Map([...built.byRun].map(([run, series]) => [run, conformed(series)])),
  };
}
