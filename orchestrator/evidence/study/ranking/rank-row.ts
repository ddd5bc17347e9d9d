import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Onset } from '../../../../schema/domain/data/clock.ts';
import { canBeCause } from '../../../../schema/domain/data/signal-roles.ts';
import { baselineSize } from '../lineup/norms.ts';
import { declaredDownstream } from '../roles/roles.ts';
import { isAbnormal } from '../tests/test.ts';
import { componentsOf } from './components.ts';
import type { TestedRows } from './tested-rows.ts';
import { type WeighedResult, weighRow } from './weights.ts';

/** A result with at least this share of a signal's highest weight is part of the same account. */
const MAIN_SHARE = 0.5;
/** What a signal keeps when something weighty certainly moved before it… */
const LATE_WEIGHT = 0.5;
/** …where weighty is this share of its own weight, since effects often outgrow their cause. */
const WEIGHTY = 0.25;
/** What good rows do too, at other times, is seldom where trouble began. */
const MISTIMED_PRECEDENCE = 0.3;
/** As a share of its level: more than other conditions usually do to a signal. */
const DOUBLED = 1;
/** What a signal keeps when another already accounts for it. */
const EXPLAINED_WEIGHT = 0.4;
/** An effect that a person has declared keeps at most this share of its cause's weight. */
const DECLARED_EFFECT = 0.3;

/** The signal that accounts for another's change, and how that is known. */
export interface Explanation {
  signal: string;
  known: 'declared' | 'movesWith' | 'target';
}

/** One signal in one suspect. */
export interface Entry {
  name: string;
  row: number;
  weight: number;
  abnormal: boolean;
  /** Of its first excursion. */
  onset: Onset | null;
  /** Weightiest first. */
  results: WeighedResult[];
  follows: Explanation | null;
}

/** Whether one change had certainly begun before the other could have. */
export function precedes(earlier: Onset | null, later: Onset | null): boolean {
  return earlier !== null && earlier.run === later?.run && earlier.until <= later.from;
}

export function mainResults(results: readonly WeighedResult[]): WeighedResult[] {
  const least = MAIN_SHARE * (results[0]?.weight ?? 0);
  return results.filter((one) => isAbnormal(one) && one.weight >= least);
}

/** Every tested signal of one suspect, weightiest first. */
export function rankRow(rows: TestedRows, row: number): Entry[] {
  const alone = [...weighRow(rows, row)].map(([name, results]): Entry => {
    const main = mainResults(results);
    const onsets = main[0]?.onset ? main.flatMap(({ onset }) => onset ?? []) : [];
    const onset = highest(onsets, ({ until }) => -until) ?? null;
    const weight = results[0]?.weight ?? 0;
    return { name, row, weight, abnormal: results.some(isAbnormal), onset, results, follows: null };
  });
  const timed = alone.filter(({ onset }) => onset);
  const atStart = beganAtStart(rows, alone);
  const placed = alone.map((entry) => placedInTime(rows, entry, timed, atStart));
  return weightiestFirst(withDeclaredLinks(rows, oncePerComponent(rows, weightiestFirst(placed))));
}

function weightiestFirst(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => b.weight - a.weight);
}

/**
 * One good file and one bad were often cut where the trouble began. What has doubled
 * by the first sample then moved before all that has an onset.
 */
function beganAtStart({ lineup, input }: TestedRows, entries: readonly Entry[]): Entry[] {
  if (!lineup.rowsAreRuns || baselineSize(lineup) > 1) return [];
  const fromLogs = new Set(
    input.dataset.signals.flatMap(({ name, fromLog }) => (fromLog ? name : [])),
  );
  return entries.filter(
    ({ name, abnormal, onset, results: [main] }) =>
      abnormal && !onset && main?.stretch && main.share >= DOUBLED && !fromLogs.has(name),
  );
}

/** What moved after the target, or after a signal that it moves with in the good rows, follows it. */
function placedInTime(
  rows: TestedRows,
  entry: Entry,
  timed: readonly Entry[],
  atStart: readonly Entry[],
): Entry {
  if (!entry.abnormal) return { ...entry, weight: entry.weight * LATE_WEIGHT };
  const earlier = timed.filter(({ onset }) => precedes(onset, entry.onset));
  const precedence = [...earlier, ...(entry.onset ? atStart : [])].reduce(
    (most, { weight, results }) =>
      Math.max(most, weight * (results[0]?.mistimed ? MISTIMED_PRECEDENCE : 1)),
    0,
  );
  const weight =
    entry.weight * LATE_WEIGHT ** (Math.min(1, precedence / WEIGHTY / entry.weight) || 0);
  const follows = sourceAmong(rows, entry, earlier);
  return { ...entry, weight: follows ? weight * EXPLAINED_WEIGHT : weight, follows };
}

function sourceAmong(
  { tested, input, roles }: TestedRows,
  { name, results }: Entry,
  earlier: readonly Entry[],
): Explanation | null {
  // A signal that broke with its partners is not following them.
  const companions = results[0]?.pattern.kind === 'relation' ? [] : tested.companions.get(name);
  const isFollowed = (other: Entry): boolean =>
    Boolean(companions?.includes(other.name)) &&
    canBeCause(roles.get(other.name)?.role ?? 'measurement') &&
    !input.declared.get(other.name)?.upstreamOf &&
    !input.declared.get(name)?.upstreamOf?.includes(other.name);
  const partner = highest(earlier.filter(isFollowed), ({ weight }) => weight);
  if (partner) return { signal: partner.name, known: 'movesWith' };
  const target = earlier.find((other) => other.name === input.target);
  return target ? { signal: target.name, known: 'target' } : null;
}

/** Columns of one component that move as one are one lead, so the first of them speaks for the rest. */
function oncePerComponent({ tested }: TestedRows, entries: readonly Entry[]): Entry[] {
  const components = componentsOf(entries.map(({ name }) => name));
  const seen = new Set<string>();
  return entries.map((entry) => {
    const component = components.get(entry.name);
    const isRepeat = tested.companions
      .get(entry.name)
      ?.some(
        (other) =>
          seen.has(other) && component !== undefined && components.get(other) === component,
      );
    seen.add(entry.name);
    return entry.abnormal && isRepeat
      ? { ...entry, weight: entry.weight * EXPLAINED_WEIGHT }
      : entry;
  });
}

/** People know the process: what lies downstream of an abnormal signal is its effect, unless it moved first. */
function withDeclaredLinks({ input }: TestedRows, entries: readonly Entry[]): Entry[] {
  const upstream = entries
    .filter(({ name, abnormal }) => abnormal && input.declared.get(name)?.upstreamOf)
    .map((entry) => ({ entry, downstream: declaredDownstream(input, entry.name) }));
  return entries.map((entry) => {
    const own = upstream.find((one) => one.entry === entry)?.downstream;
    const sources = upstream.filter(
      ({ entry: { name, onset }, downstream }) =>
        downstream.has(entry.name) && !own?.has(name) && !precedes(entry.onset, onset),
    );
    const source = highest(sources, ({ downstream }) => downstream.size)?.entry;
    if (!source || !entry.abnormal) return entry;
    const weight = Math.min(entry.weight, DECLARED_EFFECT * source.weight);
    return { ...entry, weight, follows: { signal: source.name, known: 'declared' } };
  });
}
