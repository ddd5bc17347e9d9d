import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../../support/moothall.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** Builds a script of this folder as the product is built, for a test that starts it dozens of times. */
export async function buildScript(name: string): Promise<string> {
  const root = scratchFolder();
  const outDir = join(root, 'dist/cli');
  await build({
    root: ROOT,
    configFile: join(ROOT, 'build.config.ts'),
    build: {
      outDir,
      emptyOutDir: false,
      rolldownOptions: { input: { script: join(import.meta.dirname, name) } },
    },
  });
  cpSync(join(ROOT, 'package.json'), join(root, 'package.json'));
  cpSync(join(ROOT, 'orchestrator/panels'), outDir, { recursive: true });
  for (const linked of ['node_modules', 'dist/client', 'examples'])
    symlinkSync(join(ROOT, linked), join(root, linked));
  return join(outDir, 'script.js');
}
