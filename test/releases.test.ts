import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, findBreakingChanges } from 'graphql';
import { expect, it } from 'vitest';
import { MANIFEST } from '../cli/package-root.ts';
import { RELEASES, releases, SCHEMA } from './fixtures/release-set.ts';
import { ROOT } from './support/moothall.ts';

const schemaIn = (folder: string) => buildSchema(readFileSync(join(folder, SCHEMA), 'utf8'));

it('has a set of fixtures for this version', () => {
  expect(releases(), 'Make it with `npm run release-set`').toContain(MANIFEST.version);
});

it.each(releases())('breaks no client that was written for the schema of %s', (release) => {
  const changes = findBreakingChanges(
    schemaIn(join(RELEASES, release)),
    schemaIn(join(ROOT, 'schema')),
  );
  expect(changes.map(({ description }) => description)).toEqual([]);
});
