import type { Command } from 'commander';
import { addResultFlags, type ResultFlags } from '../../sessions/flags.ts';

export function addResume(program: Command): void {
  const command = program
    .command('resume')
    .summary('go on with a session that was cut off')
    .description(
      'Go on with a session that was interrupted, paused or failed. No turn is taken twice.',
    )
    .argument('<id>', 'the id that was printed when the session started');
  addResultFlags(command, 'where it was first meant to go').action(
    async (id: string, flags: ResultFlags) => {
      await (await import('./run.ts')).run(id, flags);
    },
  );
}
