import { createInspector, type StatelyInspectionEvent } from '@statelyai/inspect';
import type { InspectionEvent } from 'xstate';
import type { Bus, Subscription } from '../live/bus.ts';
import { TOPICS } from '../live/topics.ts';
import { redactState, type RedactedState } from './redact.ts';

/** What the Stately inspector reads. Its `sessionId` names an actor, not one of our sessions. */
type RedactedEvent = Pick<StatelyInspectionEvent, 'type' | 'sessionId'> & {
  snapshot?: RedactedState;
} & Record<string, unknown>;

export interface InspectorMessage {
  sessionId: string;
  worker: string;
  event: RedactedEvent;
}

/** For each live actor, what a late follower needs: its definition, and its latest snapshot. */
type LiveActors = Map<string, InspectorMessage[]>;

/** Publishes a worker's actors on the bus. Nothing leaves the worker until it is redacted. */
export class InspectorFeed {
  readonly #bus: Bus;
  readonly #worker: string;
  readonly #sessions = new Set<LiveActors>();
  readonly #joiners: Subscription;

  constructor(bus: Bus, worker: string) {
    this.#bus = bus;
    this.#worker = worker;
    this.#joiners = bus.subscribe(TOPICS.inspectorJoined, () => {
      const messages = [...this.#sessions].flatMap((actors) => [...actors.values()].flat());
      for (const message of messages) bus.publish(TOPICS.inspector, message);
    });
  }

  watch({ sessionId, epoch }: { sessionId: string; epoch: number }): {
    inspect: (event: InspectionEvent) => void;
    close(): void;
  } {
    const actors: LiveActors = new Map();
    this.#sessions.add(actors);
    const { inspect } = createInspector({
      send: (original) => {
        const event = redactEvent(original, sessionId, epoch);
        const message = { sessionId, worker: this.#worker, event };
        remember(actors, message);
        this.#bus.publish(TOPICS.inspector, message);
      },
    });
    return {
      inspect: (event) => inspect.next?.(event),
      close: () => this.#sessions.delete(actors),
    };
  }

  close(): void {
    this.#joiners.close();
  }
}

export function hasEnded({ type, snapshot }: RedactedEvent): boolean {
  return type === '@xstate.snapshot' && snapshot?.status !== 'active';
}

function remember(actors: LiveActors, message: InspectorMessage): void {
  const { type, sessionId: actor } = message.event;
  const [definition] = actors.get(actor) ?? [];
  if (type === '@xstate.actor') actors.set(actor, [message]);
  else if (hasEnded(message.event)) actors.delete(actor);
  else if (type === '@xstate.snapshot' && definition) actors.set(actor, [definition, message]);
}

/** Builds each event from a list of what may be shown, so a new field stays out by default. */
function redactEvent(event: StatelyInspectionEvent, session: string, epoch: number): RedactedEvent {
  // Actors are numbered in each process, so those of two workers would collide.
  const qualified = (actor: string): string => `${session}:${epoch}:${actor}`;
  const { type, id, createdAt, _version, rootId, sessionId } = event;
  const common = {
    type,
    id,
    createdAt,
    _version,
    rootId: rootId && qualified(rootId),
    sessionId: qualified(sessionId),
  };

  switch (event.type) {
    case '@xstate.actor':
      return {
        ...common,
        name: event.parentId ? event.name : `${event.name} ${session}`,
        parentId: event.parentId && qualified(event.parentId),
        definition: event.definition,
        snapshot: redactState(event.snapshot),
      };
    case '@xstate.snapshot':
      return {
        ...common,
        event: { type: event.event.type },
        snapshot: redactState(event.snapshot),
      };
    case '@xstate.event':
      return {
        ...common,
        event: { type: event.event.type },
        sourceId: event.sourceId && qualified(event.sourceId),
      };
  }
}
