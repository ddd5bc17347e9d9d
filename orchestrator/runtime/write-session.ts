import { LockMode } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/sql';
import { afterCommit } from '../../schema/db/after-commit.ts';
import { AuditEvent, Session } from '../../schema/db/sessions.ts';
import { storable } from '../../schema/db/storable.ts';
import type { SessionEvent } from '../../schema/domain/events.ts';
import type { SessionState } from '../../schema/domain/session.ts';
import { TOPICS } from './live/topics.ts';
import { entryHash } from './log/log-chain.ts';
import type { Runtime } from './runtime.ts';

/** A session whose row is locked. Changes to `session`, and entities made with `em`, are saved. */
export interface SessionWriter {
  em: EntityManager;
  session: Session;
  /** Adds to the log, and returns the entry's `seq`. */
  append: (event: SessionEvent) => number;
  /** Changes the status, and logs it. */
  enter: (state: SessionState) => void;
}

export interface WriteTarget {
  sessionId: string;
  /** Its transaction is joined when it has one. By default the write has its own. */
  em?: EntityManager | undefined;
  /** A worker's epoch. The write throws `FencedError` once the session has a later one. */
  epoch?: number;
}

/** The session was paused or taken over, so this worker may no longer write to it. */
export class FencedError extends Error {
  override readonly name = 'FencedError';
}

/** The only way to write to a session, for servers and workers alike. */
export function writeSession<T>(
  runtime: Runtime,
  { sessionId, em = runtime.orm.em.fork(), epoch }: WriteTarget,
  write: (writer: SessionWriter) => T | Promise<T>,
): Promise<T> {
  return inTransaction(em, async (em) => {
    const session = await em.findOneOrFail(Session, sessionId, {
      lockMode: LockMode.PESSIMISTIC_WRITE,
      refresh: true,
    });
    if (epoch !== undefined && epoch !== session.epoch) {
      throw new FencedError(`Epoch ${epoch} of session ${sessionId} is over.`);
    }

    const seqBefore = session.lastSeq;
    const result = await write(writerOf(em, session));
    if (session.lastSeq > seqBefore) {
      afterCommit(em, () => runtime.bus.publish(TOPICS.log(sessionId), null));
    }
    return result;
  });
}

/** Joins the transaction of `em` or starts one, and leaves nothing unflushed on either side. */
export async function inTransaction<T>(
  em: EntityManager,
  work: (em: EntityManager) => Promise<T>,
): Promise<T> {
  if (!em.isInTransaction()) return em.transactional(work);
  await em.flush();
  const result = await work(em);
  await em.flush();
  return result;
}

function writerOf(em: EntityManager, session: Session): SessionWriter {
  function append(event: SessionEvent): number {
    const at = new Date();
    const entry = {
      seq: session.lastSeq + 1,
      event: storable(event),
      previousHash: session.lastHash,
    };
    const hash = entryHash(session.id, { ...entry, at: at.toISOString() });
    em.create(AuditEvent, { sessionId: session.id, ...entry, at, hash });
    session.lastSeq = entry.seq;
    session.lastHash = hash;
    return entry.seq;
  }

  function enter(state: SessionState): void {
    session.status = state.status;
    session.wait = state.status === 'waiting' ? state.wait : null;
    session.failure = state.status === 'failed' ? storable(state.failure) : null;
    if (state.status === 'running') session.startedAt ??= new Date();
    if (state.status === 'concluded') session.concludedAt = new Date();
    append({ type: 'status', ...state });
  }

  return { em, session, append, enter };
}
