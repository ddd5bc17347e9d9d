import type { EventSubscriber } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/sql';

const callbacksOf = new WeakMap<object, (() => void)[]>();
const outerTransactionOf = new WeakMap<object, object>();

/** Runs `callback` once all that `em` has written is visible to others, and never after a rollback. */
export function afterCommit(em: EntityManager, callback: () => void): void {
  runOrDefer(em.getTransactionContext<object>(), [callback]);
}

function runOrDefer(transaction: object | undefined, callbacks: (() => void)[]): void {
  if (transaction) {
    callbacksOf.set(transaction, [...(callbacksOf.get(transaction) ?? []), ...callbacks]);
  } else {
    for (const callback of callbacks) callback();
  }
}

export const afterCommitSubscriber: EventSubscriber = {
  beforeTransactionStart({ em, transaction }) {
    if (transaction) outerTransactionOf.set(em, transaction as object);
  },
  afterTransactionCommit({ em, transaction }) {
    runOrDefer(outerTransactionOf.get(em), callbacksOf.get(transaction as object) ?? []);
  },
};
