import { highest } from '../../../../schema/domain/common/lists.ts';
import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import type { Phases } from './find-phases.ts';

/** How far a run came: its latest phase, and its time in that. */
export interface Progress {
  phase: number;
  elapsed: number;
}

export function progressOf({ stretches }: Phases, run: string): Progress {
  const own = stretches.get(run) ?? [];
  const phase = own.findLastIndex(Boolean);
  const { from = NaN, until = NaN } = own[phase] ?? {};
  return { phase, elapsed: until - from };
}

/**
 * Where some runs stop, if the good ones go on from there: most of them to a later phase, or all of
 * them for more than `slack`. Such runs were broken off, or are still going.
 */
export function earlyEnd(
  phases: Phases,
  good: readonly string[],
  runs: readonly string[],
  slack: number,
): Progress | null {
  const ends = runs.map((run) => progressOf(phases, run));
  const latest = Math.max(...ends.map(({ phase }) => phase));
  const end = highest(
    ends.filter(({ phase }) => phase === latest),
    ({ elapsed }) => elapsed,
  );
  if (!end || latest < 0) return null;
  const usual = good.map((run) => progressOf(phases, run)).filter(({ phase }) => phase >= 0);
  const later = usual.filter(({ phase }) => phase > latest);
  const longer = usual.filter(
    ({ phase, elapsed }) => phase === latest && elapsed > end.elapsed + slack,
  );
  const isPassedByAll = usual.length > 0 && later.length + longer.length === usual.length;
  return 2 * later.length > usual.length || isPassedByAll ? end : null;
}

/** The phases as they stood when each run had come that far. */
export function phasesUpTo(phases: Phases, { phase, elapsed }: Progress): Phases {
  const cut = (stretch: Stretch | null, index: number): Stretch | null =>
    stretch && index === phase
      ? { from: stretch.from, until: Math.min(stretch.until, stretch.from + elapsed) }
      : stretch;
  return {
    ...phases,
    names: phases.names.slice(0, phase + 1),
    values: phases.values.slice(0, phase + 1),
    stretches: new Map(
      [...phases.stretches].map(([run, own]) => [run, own.slice(0, phase + 1).map(cut)]),
    ),
  };
}
