import {
  following,
  followInspector,
  readStoredState,
  type InspectorMessage,
  type StoredState,
} from '../../../orchestrator/index.ts';
import type { Context } from '../../context.ts';
import { isId } from '../../input.ts';
import { ForbiddenError } from '../../refusals.ts';
import { watchAccess } from '../auth/access.ts';
import { ownsInstance } from '../auth/policy.ts';

export async function findStoredState({ em }: Context, id: string): Promise<StoredState | null> {
  return isId(id) ? readStoredState(em, id) : null;
}

export function followActors(
  context: Context,
  sessionId: string | null,
): AsyncGenerator<InspectorMessage, void, void> {
  return following(async function* (signal) {
    const feed = followInspector(context.runtime, sessionId?.toLowerCase() ?? null);
    const stop = (): void => void feed.return();
    const unwatch = watchAccess(context, ownsInstance, stop);
    signal.addEventListener('abort', stop);
    try {
      yield* feed;
      if (!ownsInstance(context.viewer)) throw new ForbiddenError('Your token was revoked.');
    } finally {
      unwatch();
    }
  });
}
