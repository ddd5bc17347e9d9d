import type { Onset, Stretch } from '../data/clock.ts';
import type { Condition } from '../data/conditions.ts';
import type { Direction } from '../data/direction.ts';
import type { Statement } from '../facts/statement.ts';
import type { AnalystMethod } from '../session/panel.ts';

export { type Direction, DIRECTIONS } from '../data/direction.ts';

/** A cause is `strong` when it beats chance and stands well ahead of its rivals. Any other is a `lead`. */
export const STRENGTHS = ['strong', 'lead'] as const;
export type Strength = (typeof STRENGTHS)[number];

/** One stretch in which a signal was off its course. */
export interface Excursion extends Stretch {
  run: string;
  direction: Direction;
  /** Its mean distance from the usual course, signed, in the signal's own unit. Null for a state or a gap. */
  size: number | null;
  /** The phase in which it began. */
  phase: string | null;
}

export const CHECK_NAMES = [
  'chance',
  'lasting',
  'order',
  'independent',
  'record',
  'rivals',
] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

/** What every study asks of a finding, and the analyst in whose lane that is. */
export const CHECKS: Record<CheckName, { title: string; analyst: AnalystMethod }> = {
  chance: { title: 'Beats chance', analyst: 'level' },
  lasting: { title: 'More than noise', analyst: 'variability' },
  order: { title: 'Came first', analyst: 'timing' },
  independent: { title: 'Follows from nothing else', analyst: 'relations' },
  record: { title: 'The record is sound', analyst: 'consistency' },
  rivals: { title: 'Stands clear of its rivals', analyst: 'confounders' },
};

export const CHECK_RESULTS = ['passed', 'failed', 'cannotTell'] as const;
export type CheckResult = (typeof CHECK_RESULTS)[number];

export interface FindingCheck {
  name: CheckName;
  result: CheckResult;
  /** One sentence, with no measured value in it. */
  reason: string;
  evidence: Statement[];
}

/** One step from a cause towards what went wrong. */
export interface ChainStep {
  signal: string;
  direction: Direction;
  /** Left out where the study saw it. No column records an `inferred` step, so a seat named it. */
  basis?: 'inferred' | 'unconfirmed';
  /** Code's words for a step that has no direction, on the board and in reports: "was “C”". */
  did?: string;
}

/** What a study found about one subject. */
export interface Finding {
  /** The cause first; then any that act only with it, or that the data cannot tell from it. */
  signals: [string, ...string[]];
  /** A line with no measured value in it: "Feed rate ran high in the growth phase". */
  title: string;
  /** The analyst whose test found it. */
  analyst: AnalystMethod;
  /** Null for what stands out but is ruled out as the cause: a failed check says why. */
  strength: Strength | null;
  direction: Direction;
  /** Signed, in the first signal's own unit. */
  size: number | null;
  onset: Onset | null;
  phase: string | null;
  /** The suspects that show it, where runs are compared. */
  runs: string[];
  /** Of the `outcome` study: what sets apart the runs that it is about, one for each signal of a pair. */
  conditions?: Condition[];
  /** The figures behind the title come first. */
  evidence: Statement[];
  /** Each check at most once. A study leaves out those that it has no use for. */
  checks: FindingCheck[];
  /** The cause, then what followed from it, ending with the target where there is one. */
  chain: ChainStep[];
  nextStep: string;
  /** The trial that would confirm it, or tell it from the other leads. */
  wouldSettle: string;
}
