// Builds all but the web app. Node takes about half a millisecond to find and load a module, and a
// server has some 3,000, so they are joined into a few files.

import { parse } from 'node:path';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** What a process or a thread starts from. All land in one folder, so each is the others' sibling. */
const ENTRIES = [
  'cli/main.ts',
  'cli/commands/tables/tables-child.ts',
  'orchestrator/evidence/analyze-child.ts',
  'orchestrator/evidence/bundle/format/side-tasks.ts',
  'orchestrator/evidence/bundle/written-texts-child.ts',
  'orchestrator/evidence/check/check-child.ts',
  'orchestrator/evidence/sandbox/sql-child.ts',
  'orchestrator/evidence/sandbox/watchdog.ts',
  'orchestrator/evidence/view/view-child.ts',
  'orchestrator/report/pages.ts',
  'orchestrator/report/render-outcome.ts',
  'orchestrator/sources/documents/read-child.ts',
  'schema/disk/cleaner.ts',
];

/**
 * Packages of many modules that are loaded on the way to common work. They must be plain JavaScript
 * that reads no file of its own. With `graphql`, `pg` or `zod` go all that share objects with it.
 */
const JOINED =
  /^(@duckdb\/node-api|@hono\/.*|@mikro-orm\/.*|@modelcontextprotocol\/.*|@pothos\/.*|@secretlint\/.*|cockatiel|commander|graphql(-(scalars|subscriptions|ws|yoga))?|hono|jose|openai|pg|pg-boss|prom-client|rate-limiter-flexible|undici|vega.*|ws|xstate|yaml|zod)$/;

/** Native add-ons that `pg` and `ws` try for. They know Node's error for a missing one, not Vite's. */
const OPTIONAL = ['pg-native', 'bufferutil', 'utf-8-validate'];

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: {
    noExternal: true,
    external: [
      ...Object.keys(manifest.dependencies).filter((name) => !JOINED.test(name)),
      ...OPTIONAL,
    ],
    resolve: { conditions: ['module-sync', 'node'], mainFields: ['main'] },
  },
  build: {
    ssr: true,
    target: 'node24',
    outDir: 'dist/cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: Object.fromEntries(ENTRIES.map((path) => [parse(path).name, path])),
      output: { chunkFileNames: '[name]-[hash].js', keepNames: true, comments: { jsdoc: false } },
    },
  },
});
