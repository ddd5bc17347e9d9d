import { unique } from '../../../schema/domain/common/lists.ts';
import { listed } from '../../../schema/domain/common/wording.ts';
import type { SeatId } from '../../../schema/domain/session/panel.ts';
import type { TurnContext } from '../../../schema/domain/session/turn-context.ts';
import { BlockedError } from '../../runtime/blocked.ts';
import type { SessionHost, Turn, TurnDraft, TurnSlot } from '../../runtime/session-kind.ts';

export interface PlannedTurn<Data> {
  slot: TurnSlot<Data>;
  take: (context: TurnContext) => Promise<TurnDraft<Data>>;
}

/** What turns that were taken together have come to. A seat that a person skipped is in neither list. */
export interface Answers<Data> {
  given: { seat: SeatId; data: Data }[];
  /** The seats that gave no answer, or only part of one, and can still be asked again. */
  missing: SeatId[];
}

/** Why the session cannot do without the missing answers, or null if it can. */
export type WhyWait<Data> = (answers: Answers<Data>) => string | null;

/** Says what an answer lacks, or null if it is whole. */
export type WhatLacks<Data> = (data: Data, seat: SeatId) => string | null;

interface Ending<Data> {
  seat: SeatId;
  given?: Data;
  whyMissing?: string;
}

/**
 * Takes turns at the same time. An absence or a part of an answer is committed only once the other
 * answers show that the session can do without the rest. Otherwise it waits, and asks the missing seats again.
 */
export async function turnsTogether<Data>(
  host: SessionHost,
  planned: readonly PlannedTurn<Data>[],
  whyWait: WhyWait<Data>,
  whatLacks: WhatLacks<Data> = () => null,
): Promise<Turn<Data>[]> {
  const turns = planned.map((turn) => ({ ...turn, ending: Promise.withResolvers<Ending<Data>>() }));
  const endings = Promise.all(turns.map(({ ending }) => ending.promise));

  const taken = turns.map(async ({ slot, take, ending }) => {
    const { seat } = slot;
    try {
      const turn = await host.turn(slot, async (context) => {
        const draft = await take(context);
        const whyMissing = draft.status === 'spoke' ? whatLacks(draft.data, seat) : draft.text;
        if (whyMissing === null) return draft;
        ending.resolve({
          seat,
          whyMissing,
          ...(draft.status === 'spoke' && { given: draft.data }),
        });
        const message = waitInWords(await endings, whyWait);
        if (message !== null) context.waitToAskAgain?.({ waitsFor: 'models', message });
        return draft;
      });
      ending.resolve({ seat, ...(turn.status === 'spoke' && { given: turn.data }) });
      return turn;
    } catch (error) {
      ending.resolve({ seat, whyMissing: error instanceof BlockedError ? error.message : '' });
      throw error;
    }
  });

  const errors = (await Promise.allSettled(taken)).flatMap((one): unknown[] =>
    one.status === 'rejected' ? [one.reason] : [],
  );
  if (errors.length > 0) throw errors.toSorted((a, b) => precedence(a) - precedence(b))[0];
  return Promise.all(taken);
}

function waitInWords<Data>(
  endings: readonly Ending<Data>[],
  whyWait: WhyWait<Data>,
): string | null {
  const missing = endings.filter(({ whyMissing }) => whyMissing !== undefined);
  const why = whyWait({
    given: endings.flatMap(({ seat, given }) => (given === undefined ? [] : { seat, data: given })),
    missing: missing.map(({ seat }) => seat),
  });
  return why && [why, ...unique(missing.map(({ whyMissing }) => whyMissing))].join(' ');
}

/** An outage comes last: it is tried often and without end, and each try would pay for the other turns. */
function precedence(error: unknown): number {
  if (!(error instanceof BlockedError)) return 0;
  if (error.retry === 'paid') return 2;
  return error.blocker.waitsFor === 'models' ? 3 : 1;
}

/** Names no choice, since people may yet vote blind. */
export function ballotsAwaited({ session }: SessionHost, missing: readonly SeatId[]): string {
  const names = session.panel.seats
    .filter(({ id }) => missing.includes(id))
    .map(({ name }) => name);
  return `${listed(names)} gave no ballot that can be counted, and that could change the result.`;
}
