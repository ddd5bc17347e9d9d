import { globSync } from 'node:fs';
import { expect, it } from 'vitest';
import { curatedPanels, findPanel } from './curated.ts';

it('offers every panel file, each with one devil’s advocate and no fixed model', () => {
  const files = curatedPanels().map(({ id, definition }) => `${definition.kind}/${id}.yaml`);
  expect(files.toSorted()).toEqual(globSync('*/*.yaml', { cwd: import.meta.dirname }).toSorted());
  for (const { definition } of curatedPanels()) {
    expect(definition.seats.filter((seat) => seat.devilsAdvocate)).toHaveLength(1);
    expect(definition.seats.filter((seat) => seat.model)).toEqual([]);
  }
});

it('finds a panel by id or name, and lists the choices when there is none', () => {
  expect(findPanel('decision', 'Mergers and Acquisitions')).toBe(
    findPanel('decision', 'mergers-and-acquisitions'),
  );
  expect(() => findPanel('diagnosis', 'pricing')).toThrow(/general, fermentation, incident and/);
});
