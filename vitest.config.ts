import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'quick',
          include: ['**/*.test.{ts,tsx}'],
          exclude: ['node_modules', 'dist', 'test/system', 'test/live'],
          setupFiles: ['test/support/seed-properties.ts'],
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      {
        test: {
          name: 'system',
          include: ['test/system/**/*.test.ts'],
          testTimeout: 10 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
      { test: { name: 'live', include: ['test/live/**/*.test.ts'], testTimeout: 30 * MINUTE } },
    ],
  },
});
