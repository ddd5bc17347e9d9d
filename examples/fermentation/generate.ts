import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { campaignFiles } from './generator/campaign-files.ts';

const folder = join(import.meta.dirname, 'files');
await mkdir(folder, { recursive: true });
for (const [name, bytes] of await campaignFiles()) await writeFile(join(folder, name), bytes);
