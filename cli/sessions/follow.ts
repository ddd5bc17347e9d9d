import type { TurnStatus } from '../../schema/domain/events.ts';
import { InputError } from '../../schema/domain/input-error.ts';
import type { SessionStatus } from '../../schema/domain/session.ts';
import type { Connection } from '../api/connection.ts';
import { CommandFailure } from '../command-failure.ts';
import type { Progress } from '../progress.ts';
import { stopSignal } from '../stop-signal.ts';
import { stateOf } from './session-state.ts';

interface Event {
  type: string;
  summary: string;
  status: Uppercase<SessionStatus> | null;
  message: { speaker: string; status: Uppercase<TurnStatus>; text: string } | null;
}

const EVENTS = /* GraphQL */ `
  subscription Events($id: ID!, $after: Int!) {
    events(sessionId: $id, after: $after) {
      type
      summary
      status
      message {
        speaker
        status
        text
      }
    }
  }
`;

/** Has a session run, shows its progress, and throws unless it concludes. */
export async function followToConclusion(
  connection: Connection,
  id: string,
  progress: Progress,
): Promise<void> {
  const { api } = connection;
  const before = await stateOf(api, id);
  if (before.status === 'RUNNING') {
    const stop = stopSignal();
    await connection.work(id);
    for await (const { events } of api.subscribe<{ events: Event }>(
      EVENTS,
      { id, after: before.lastSeq },
      stop,
    )) {
      show(events, progress);
      if (events.status !== null && events.status !== 'RUNNING') break;
    }
  }

  const { status, failure, wait } = await stateOf(api, id);
  if (status === 'CONCLUDED') return;
  if (failure?.fault === 'INPUT') throw new InputError(failure.message);
  const state = failure
    ? `failed: ${failure.message}`
    : wait
      ? `waits for ${wait.waitsFor.toLowerCase()}.`
      : 'has not concluded.';
  throw new CommandFailure(`The session ${state}\nTo go on with it: moothall resume ${id}`);
}

function show({ type, summary, message }: Event, progress: Progress): void {
  if (message?.status === 'ABSENT') progress.step(`${message.speaker} is absent: ${message.text}`);
  else if (type === 'TURN' || type === 'PHASE') progress.status(summary);
}
