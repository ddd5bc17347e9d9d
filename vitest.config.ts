import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const MINUTE = 60_000;

function project(
  name: string,
  minutes: number,
  options: { include: string[]; exclude?: string[]; isolate?: boolean },
  needsVite = false,
): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      ...options,
      execArgv: ['--import', new URL('test/support/built-children.ts', import.meta.url).href],
      // Node loads the source itself. Vite would transform it first, and slow every call of an import.
      experimental: { viteModuleRunner: needsVite, nodeLoader: false },
      setupFiles: ['test/support/seed-properties.ts'],
      testTimeout: minutes * MINUTE,
      hookTimeout: minutes * MINUTE,
    },
  };
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/build-first.ts',
    projects: [
      // Importing the code takes longer than most files' tests, so files share it.
      project('quick', 2, {
        isolate: false,
        include: ['**/*.test.ts'],
        exclude: [
          'node_modules',
          'dist',
          'client',
          'examples',
          'test/api',
          'test/system',
          'test/live',
        ],
      }),
      // Node cannot load JSX.
      project('client', 2, { isolate: false, include: ['client/**/*.test.{ts,tsx}'] }, true),
      // SheetJS remembers every number format that it meets, and writes them into later workbooks.
      project('examples', 2, { include: ['examples/**/*.test.ts'] }),
      // Each file opens its own database and server.
      project('api', 2, { include: ['test/api/*.test.ts'], isolate: false }),
      project('system', 10, { include: ['test/system/**/*.test.ts'] }),
      project('live', 90, { include: ['test/live/**/*.test.ts'] }),
    ],
  },
});
