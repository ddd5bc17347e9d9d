const MINUTE_MS = 60_000;

/** For the `deadline` in a machine's context, which is set once, when a wait begins. */
export function deadlineIn(minutes: number | null): string | null {
  return minutes === null ? null : new Date(Date.now() + minutes * MINUTE_MS).toISOString();
}
