import type { RecordedTurn, TurnTask } from '../../schema/domain/diagnosis-turns.ts';
import { unique } from '../../schema/domain/lists.ts';
import type { Seat } from '../../schema/domain/panel.ts';
import { listed } from '../../schema/domain/wording.ts';

export const MODELS_FAILED =
  'No model seat contributed a cause, so this diagnosis rests on the built-in analysts alone.';

const DUTIES: Partial<Record<TurnTask, string>> = {
  consolidation: 'consolidated the hypotheses',
  plan: 'planned rounds',
  synthesis: 'wrote the conclusion',
};

/** What a reader must know about how the debate went, before anything that it found. */
export function noticesOf(turns: readonly RecordedTurn[], seats: readonly Seat[]): string[] {
  return [
    ...(turns.some((turn) => turn.seats) ? [MODELS_FAILED] : []),
    ...missedVotes(turns, seats),
    ...takeovers(turns),
  ];
}

function missedVotes(turns: readonly RecordedTurn[], seats: readonly Seat[]): string[] {
  const missed = turns.filter(({ task, absence }) => task === 'vote' && absence !== null);
  const names = seats
    .filter(({ id }) => missed.some(({ seat }) => seat === id))
    .map(({ name }) => name);
  if (names.length === 0) return [];
  return [`${listed(names)} cast no final vote. Stances taken during the debate count instead.`];
}

function takeovers(turns: readonly RecordedTurn[]): string[] {
  const taken = turns.filter(({ takeover }) => takeover !== undefined);
  if (taken.length === 0) return [];
  const duties = listed(unique(taken.flatMap(({ task }) => DUTIES[task] ?? [])));
  const reasons = unique(taken.map(({ takeover }) => takeover)).join(' ');
  return [`Code stood in for the model moderator, and ${duties}. ${reasons}`];
}
