import { BoundedQueue, following } from '../live/following.ts';
import { TOPICS } from '../live/topics.ts';
import type { Runtime } from '../runtime.ts';
import { hasEnded, type InspectorMessage } from './feed.ts';

const MOST_UNREAD_MESSAGES = 10_000;

/** The actors of one session or of all, from every worker that is inspectable. For operators only. */
export function followInspector(
  { bus }: Pick<Runtime, 'bus'>,
  sessionId: string | null,
): AsyncGenerator<InspectorMessage, void, void> {
  return following(async function* (signal) {
    const queue = new BoundedQueue<InspectorMessage>(MOST_UNREAD_MESSAGES, signal);
    const introduced = new Set<string>();
    const subscription = bus.subscribe(TOPICS.inspector, (message: InspectorMessage) => {
      if (sessionId !== null && message.sessionId !== sessionId) return;
      // Workers introduce their actors again whenever anyone joins.
      const { type, sessionId: actor } = message.event;
      if (type === '@xstate.actor' && introduced.has(actor)) return;
      if (type === '@xstate.actor') introduced.add(actor);
      if (introduced.has(actor)) queue.push(message);
      if (hasEnded(message.event)) introduced.delete(actor);
    });
    void subscription.ready.then(() => bus.publish(TOPICS.inspectorJoined, null));
    try {
      yield* queue.drain();
    } finally {
      subscription.close();
    }
  });
}
