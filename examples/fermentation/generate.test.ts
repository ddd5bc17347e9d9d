import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { campaignFiles } from './generator/campaign-files.ts';

test('the committed files are what the generator writes', async () => {
  const folder = join(import.meta.dirname, 'files');
  const generated = await campaignFiles();

  expect(readdirSync(folder).sort()).toEqual([...generated.keys()].sort());
  for (const [name, bytes] of generated) {
    expect(bytes.equals(readFileSync(join(folder, name))), name).toBe(true);
  }
});
