import type { Command } from 'commander';
import { addDebateFlags, type DebateFlags } from '../../sessions/flags.ts';

const EXAMPLE = `
Example:
  moothall analyze runs/ --suspect B06 --out bundle
  moothall debate bundle --ask "Why was the titre low?"`;

export function addDebate(program: Command): void {
  const command = program
    .command('debate')
    .summary('turn a bundle into a report')
    .description('Put a bundle from `moothall analyze` before a panel, and write its report.')
    .argument('<bundle>', "the bundle's folder")
    .addHelpText('after', EXAMPLE);
  addDebateFlags(command).action(async (bundle: string, flags: DebateFlags) => {
    await (await import('./run.ts')).run(bundle, flags);
  });
}
