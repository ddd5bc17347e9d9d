import type { Signal } from '../../../../schema/domain/data/dataset.ts';
import { first } from '../../../../schema/domain/data/statistics.ts';
import type { Lineup } from '../lineup/lineup.ts';
import { normOf } from '../lineup/norms.ts';
import { type ByRun, meansByRun, seriesInRows } from '../lineup/track.ts';
import { linkToTarget, type Outcomes, SINGLE_LOOK, spreadsOf } from './per-run.ts';
import { type Test, wholeRun } from './test.ts';

/** A factor with a value of its own for most runs is an id or a date: it sets every run apart. */
const ID_SHARE = 0.6;

/** One value of a factor, and for each run 1 if it has that value, 0 if another, NaN if none. */
interface Membership {
  signal: string;
  value: string;
  members: ByRun;
}

/** A lot, an operator, a vessel, a switch: a signal that is no number and holds for a whole run. */
export function isFactor(lineup: Lineup, signal: Signal): boolean {
  if (signal.kind === 'numeric' || !lineup.rowsAreRuns) return false;
  if (signal.scope === 'perRun') return true;
  if (signal.kind !== 'categorical') return false;
  const isConstant = seriesInRows(lineup, signal.name).every(({ values }) => {
    const opening = first(values);
    return values.every((value) => value === opening || Number.isNaN(value));
  });
  return normOf(lineup, 'isConstant', signal.name, () => isConstant) && isConstant;
}

/** For each value that a suspect has: whether it goes with going wrong more often than chance allows. */
export function factorTests(
  lineup: Lineup,
  factors: readonly Signal[],
  outcomes: Outcomes | null,
): Test[] {
  const memberships = factors.flatMap((factor) => membershipsOf(lineup, factor));
  const runsOf = ({ good, suspects }: ByRun): string => `${good.join()},${suspects.join()}`;
  const sameRuns = Map.groupBy(memberships, ({ members }) => runsOf(members));

  return memberships.map(({ signal, value, members }) => {
    const tiedWith = (sameRuns.get(runsOf(members)) ?? [])
      .map((tied) => tied.signal)
      .filter((name) => name !== signal && name !== outcomes?.signal);
    const distance =
      SINGLE_LOOK * Math.hypot(enrichment(members), linkToTarget(signal, members.good, outcomes));
    const departures = lineup.rows.flatMap(({ run }, row) =>
      members.suspects[row - lineup.goodCount] === 1
        ? [[row, wholeRun(row, run, distance, 1)] as const]
        : [],
    );
    return {
      signal,
      pattern: { kind: 'factor', value, tiedWith },
      departures: new Map(departures),
      echo: null,
    };
  });
}

function membershipsOf(lineup: Lineup, factor: Signal): Membership[] {
  const { good, suspects } = meansByRun(lineup, factor.name);
  const known = good.filter(Number.isFinite);
  if (new Set(known).size > Math.max(2, known.length * ID_SHARE)) return [];
  const having = (values: Float64Array, level: number): Float64Array =>
    values.map((own) => (Number.isNaN(own) ? NaN : Number(own === level)));
  return [...new Set(suspects.filter(Number.isFinite))].map((level) => ({
    signal: factor.name,
    value: factor.levels[level] ?? String(level === 1),
    members: { good: having(good, level), suspects: having(suspects, level) },
  }));
}

/** Fisher's exact test that the suspects have the value so often, as spreads of a normal curve. */
function enrichment(members: ByRun): number {
  const tally = (runs: Float64Array, side: number): number =>
    runs.filter((own) => own === side).length;
  const [hits, misses] = [tally(members.suspects, 1), tally(members.suspects, 0)];
  const [having, lacking] = [hits + tally(members.good, 1), misses + tally(members.good, 0)];
  const suspects = hits + misses;
  let chance = 0;
  for (let drawn = hits; drawn <= Math.min(suspects, having); drawn++) {
    const ways = logChoose(having, drawn) + logChoose(lacking, suspects - drawn);
    chance += Math.exp(ways - logChoose(having + lacking, suspects));
  }
  return spreadsOf(Math.log(Math.max(chance, Number.MIN_VALUE)));
}

function logChoose(total: number, chosen: number): number {
  let ways = 0;
  for (let step = 0; step < chosen; step++)
    ways += Math.log(Math.max(0, total - step) / (step + 1));
  return ways;
}
