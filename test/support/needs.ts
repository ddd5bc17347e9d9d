import type { TestContext } from 'vitest';

/** Skips a test whose service is missing on a user's machine. In CI, a missing service is a failure. */
export function needs<T>(
  context: TestContext,
  service: T | null | undefined | false,
  reason: string,
): T {
  if (service) return service;
  if (process.env.CI === 'true') throw new Error(`CI must provide what this test needs: ${reason}`);
  return context.skip(reason);
}
