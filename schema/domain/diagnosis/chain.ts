import { ok, refuse, type Result } from '../common/result.ts';
import type { Condition } from '../data/conditions.ts';
import { canBeCause } from '../data/signal-roles.ts';
import { quoted } from '../facts/notes.ts';
import type { Comparison, RankedSignal } from './comparison.ts';
import type { ChainStep, Direction, Finding } from './finding.ts';

export const DID_WORDS: Record<Direction, string> = {
  high: 'was high',
  low: 'was low',
  unsteady: 'was unsteady',
  flat: 'was flat',
  missing: 'was missing',
  other: 'was different',
};

const VALUES_SHOWN = 3;

const BASIS_WORDS = {
  inferred: ' (inferred: no column records it)',
  unconfirmed: ' (not confirmed)',
};

/** "Feed rate was high". An inferred step is in a seat's words, so they are quoted. */
export function stepInWords({ signal, direction, basis, did }: ChainStep): string {
  const subject = basis === 'inferred' ? quoted(signal) : signal;
  return `${subject} ${did ?? DID_WORDS[direction]}${basis ? BASIS_WORDS[basis] : ''}`;
}

/** "Feed rate was high, then pH was low." */
export function chainInWords(chain: readonly ChainStep[]): string {
  return `${chain.map(stepInWords).join(', then ')}.`;
}

/** A finding's chain, which says what happened where a step has no direction. */
export function chainOfFinding(
  { chain, conditions = [] }: Finding,
  { result }: Pick<Comparison, 'result'>,
): ChainStep[] {
  return chain.map((step) => {
    const own = conditions.find(({ of }) => of.signal === step.signal);
    const did = step.direction === 'other' && own && didIn(own);
    return did ? { ...step, did } : withFailures(step, result);
  });
}

function didIn(condition: Condition): string | undefined {
  if (condition.of.reduce) return undefined;
  if (condition.is === 'within') return `was ${condition.not ? 'outside' : 'within'} a band`;
  if (condition.is !== 'oneOf' || condition.values.length > VALUES_SHOWN) return undefined;
  // The rarest categories are pooled, and have no name.
  if (condition.values.some((value) => Number.isNaN(value))) return undefined;
  const values = condition.values.map((value) => `“${value}”`);
  return condition.not ? `was not ${values.join(' nor ')}` : `was ${values.join(' or ')}`;
}

function withFailures(step: ChainStep, result: Comparison['result']): ChainStep {
  const isOfFailures = result?.failure && result.of.signal === step.signal;
  return isOfFailures && step.direction === 'other'
    ? { ...step, did: 'showed more failures' }
    : step;
}

export function recordedSteps(chain: readonly ChainStep[]): ChainStep[] {
  return chain.filter(({ basis }) => basis !== 'inferred');
}

/** False for the target, a result and a label, which a chain may only lead to. */
export function canBeBlamed(
  name: string,
  { signals, roles }: Pick<Comparison, 'signals' | 'roles'>,
): boolean {
  const role = roles.find(({ signal }) => signal === name)?.role;
  const isTarget = signals.some((one) => one.name === name && one.role === 'target');
  return !isTarget && (role === undefined || canBeCause(role));
}

/** A seat's step with what the study makes of it, given the steps that stand before it. */
export function judgeStep(
  { signal: name, direction }: ChainStep,
  before: readonly ChainStep[],
  { signals, roles, verdict, result }: Pick<Comparison, 'signals' | 'roles' | 'verdict' | 'result'>,
): Result<ChainStep> {
  const step = { signal: name, direction };
  const signal = signals.find((one) => one.name === name);
  if (!signal) return ok({ ...step, basis: 'inferred' });

  const previous = signals.find((one) => one.name === recordedSteps(before).at(-1)?.signal);
  if (before.length === 0 && !canBeBlamed(name, { signals, roles }))
    return refuse(`${name} is a result or a label, and cannot be the cause.`);
  if (previous && cameFirst(signal, previous))
    return refuse(`${name} left its course before ${previous.name} did.`);
  if (!signal.abnormal) {
    // With too little to compare with, a study that finds nothing has not shown that there is nothing.
    const isOpen = verdict === 'inconclusive' || signal.role === 'target';
    return isOpen
      ? ok({ ...step, basis: 'unconfirmed' })
      : refuse(`${name} stayed within its usual range.`);
  }
  const seen = [signal.direction, ...signal.excursions.map((one) => one.direction)];
  if (direction === 'other' || seen.includes(direction)) return ok(withFailures(step, result));
  const opposite = OPPOSITES[direction];
  return opposite && seen.includes(opposite)
    ? refuse(`${name} ${DID_WORDS[opposite]}, and never ${direction}.`)
    : ok({ ...step, basis: 'unconfirmed' });
}

const OPPOSITES: Partial<Record<Direction, Direction>> = {
  high: 'low',
  low: 'high',
  flat: 'unsteady',
  unsteady: 'flat',
};

function cameFirst({ onset }: RankedSignal, { onset: other }: RankedSignal): boolean {
  return onset !== null && other !== null && onset.run === other.run && onset.until < other.from;
}
