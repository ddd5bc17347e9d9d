import type { Command } from '../../../schema/db/sessions.ts';
import type { AllSessionFolders } from '../folders.ts';
import { LivePublisher } from '../live/live-turn.ts';
import type { Intervention, Turn, TurnContext, TurnDraft, TurnSlot } from '../session-kind.ts';
import type { Inbox } from './inbox.ts';
import type { Lease } from './lease.ts';
import type { Ledger } from './ledger.ts';
import { traceOf } from './trace.ts';
import type { Transcript } from './transcript.ts';
import type { Report } from './worker-event.ts';

type Take = (context: TurnContext) => Promise<TurnDraft<unknown>>;

interface Parts {
  lease: Lease;
  inbox: Inbox;
  ledger: Ledger;
  transcript: Transcript;
  folders: AllSessionFolders;
  report: Report;
}

interface Attempt {
  draft: TurnDraft<unknown> | { status: 'skipped'; text: string };
  tookUp: string[];
  cutBy?: Command;
}

/** Takes each turn of a session once, and commits it whole or not at all. */
export class TurnTaker {
  readonly #parts: Parts;
  readonly #underWay = new Map<string, { live: LivePublisher; turn: Promise<Turn<unknown>> }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async turn(slot: TurnSlot, take: Take): Promise<Turn<unknown>> {
    const { lease, transcript } = this.#parts;
    lease.signal.throwIfAborted();
    const stored = transcript.find(slot.key);
    if (stored) return stored;
    if (this.#underWay.has(slot.key)) throw new Error(`Two turns have the key ${slot.key}.`);

    const live = new LivePublisher(lease.runtime.bus, lease, slot);
    const turn = this.#takeAndCommit(slot, take, live);
    this.#underWay.set(slot.key, { live, turn });
    try {
      return await turn;
    } finally {
      this.#underWay.delete(slot.key);
      live.end();
    }
  }

  /** Sends followers the text so far of every turn that is under way. */
  catchUp(): void {
    for (const { live } of this.#underWay.values()) live.catchUp();
  }

  /** Resolves when the turns under way have ended, and so have settled their calls. */
  async unwound(): Promise<void> {
    await Promise.allSettled([...this.#underWay.values()].map(({ turn }) => turn));
  }

  async #takeAndCommit(slot: TurnSlot, take: Take, live: LivePublisher): Promise<Turn<unknown>> {
    const { inbox, transcript, report } = this.#parts;
    const { key, seat, sealed = false } = slot;
    const startedAt = performance.now();
    const { draft, tookUp, cutBy } = await this.#attempt(slot, take, live);
    live.flush();
    const turn = await transcript.commit({ ...draft, key, seat }, { sealed, tookUp });
    if (cutBy?.type === 'skip') inbox.spend(cutBy);

    const seconds = (performance.now() - startedAt) / 1000;
    report({ type: 'turn', key, status: sealed ? 'sealed' : turn.status, seconds });
    return turn;
  }

  async #attempt(slot: TurnSlot, take: Take, live: LivePublisher): Promise<Attempt> {
    const { lease, inbox, ledger, folders } = this.#parts;
    const cut = new AbortController();
    const signal = AbortSignal.any([lease.signal, cut.signal]);
    let cutBy: Command | undefined;
    const unwatch = inbox.watch(slot, (command) => {
      cutBy ??= command;
      cut.abort();
    });

    try {
      const interventions = slot.hearsPeople ? await this.#unheard(slot) : [];
      signal.throwIfAborted();
      const meter = ledger.meterFor(slot, signal);
      const trace = traceOf(folders, slot, lease.epoch);
      const draft = await take({ signal, interventions, meter, live, trace });
      // A seat may answer an abort with a draft of its own, such as an absence.
      signal.throwIfAborted();
      return { draft, tookUp: draft.status === 'spoke' ? interventions.map(({ id }) => id) : [] };
    } catch (error) {
      if (!cutBy) throw error;
      const text = whySkipped(cutBy);
      const standIn = cutBy.type === 'skip' ? await slot.standIn?.(text) : undefined;
      return { draft: standIn ?? { status: 'skipped', text }, tookUp: [], cutBy };
    } finally {
      unwatch();
      ledger.land(slot);
    }
  }

  /** Read afresh, so that whatever was acknowledged before the turn began is put before it. */
  async #unheard({ seat }: TurnSlot): Promise<Intervention[]> {
    const commands = await this.#parts.lease.openCommands();
    return commands
      .filter(({ type, takenUpBy }) => type === 'intervene' && !takenUpBy)
      .filter((command) => (command.seat ?? seat) === seat)
      .map(({ id, author, text }) => ({ id, author: author.name, text: text ?? '' }));
  }
}

function whySkipped({ type, author }: Command): string {
  return type === 'skip'
    ? `${author.name} skipped this turn.`
    : `${author.name} ended the discussion.`;
}
