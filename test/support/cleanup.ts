import { AsyncLocalStorage } from 'node:async_hooks';
import { onTestFinished } from 'vitest';

type Cleanup = () => unknown;

const pending = new AsyncLocalStorage<Cleanup[]>();

/** Runs when the current test ends or, in a benchmark or a script, when `withCleanup` does. */
export function onFinished(cleanup: Cleanup): void {
  const cleanups = pending.getStore();
  if (cleanups) cleanups.push(cleanup);
  else
    onTestFinished(async () => {
      await cleanup();
    });
}

/** Lets code that is no test use the tests' folders, servers and processes. */
export async function withCleanup<T>(work: () => Promise<T>): Promise<T> {
  const cleanups: Cleanup[] = [];
  try {
    return await pending.run(cleanups, work);
  } finally {
    for (const cleanup of cleanups.toReversed()) await cleanup();
  }
}
