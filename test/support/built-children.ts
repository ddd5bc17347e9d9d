// Code under test is imported from the source. This has it start its child processes and threads from
// the build, as the product does, since they then start sooner.

import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { ROOT } from './moothall.ts';

export function siblingModule(name: string): string {
  return join(ROOT, 'dist/cli', `${name}.js`);
}

registerHooks({
  resolve: (specifier, context, next) =>
    next(specifier.endsWith('/sibling-module.ts') ? import.meta.url : specifier, context),
});
