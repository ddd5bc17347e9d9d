import type { EntityManager } from '@mikro-orm/sql';
import { afterCommit } from '../../../schema/db/after-commit.ts';
import { viewerOf, type Context } from '../../context.ts';
import { findViewer, type Viewer } from './viewer.ts';

/** The bus may lose the hint, and an expiry sends none. */
const RECHECK_MS = 10_000;

function topicOf(userId: string): string {
  return `moothall:access:${userId}`;
}

/** Makes every server look again at the user's open subscriptions, once `em` commits. */
export function announceLostAccess({ runtime }: Context, em: EntityManager, userId: string): void {
  afterCommit(em, () => runtime.bus.publish(topicOf(userId), null));
}

/** Calls `onLost` when the viewer is no longer allowed. Returns a function that stops it. */
export function watchAccess(
  context: Context,
  isAllowed: (viewer: Viewer | null) => boolean,
  onLost: () => void,
): () => void {
  const { orm, bus, logger } = context.runtime;
  const { user, credential } = viewerOf(context);

  function recheck(): void {
    findViewer(orm.em.fork(), { id: credential.id }).then(
      (viewer) => {
        context.viewer = viewer;
        if (!isAllowed(viewer)) onLost();
      },
      // While the database is away, nobody can be removed either.
      (err: unknown) => logger.debug({ err }, "Could not check a subscriber's access"),
    );
  }

  const hints = bus.subscribe(topicOf(user.id), recheck);
  void hints.ready.then(recheck);
  const timer = setInterval(recheck, RECHECK_MS).unref();
  return () => {
    hints.close();
    clearInterval(timer);
  };
}
