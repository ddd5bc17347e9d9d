import { Bell } from '../live/following.ts';

export interface Repeating {
  /** Runs it now, or straight after the run that is under way. */
  hurry(): void;
  /** Resolves after the last run. */
  stop(): Promise<void>;
}

/** Runs `work` at once and then every so often, never twice at the same time. */
export function repeat(
  everyMs: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): Repeating {
  const stopping = new AbortController();
  const bell = new Bell(stopping.signal);
  const timer = setInterval(bell.ring, everyMs);

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      await work().catch(onError);
      await bell.wait();
    }
  }

  const ended = loop();
  return {
    hurry: bell.ring,
    stop() {
      clearInterval(timer);
      stopping.abort();
      return ended;
    },
  };
}
