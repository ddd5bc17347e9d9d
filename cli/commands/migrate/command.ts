import type { Command } from 'commander';

export function addMigrate(program: Command): void {
  program
    .command('migrate')
    .summary('bring the database up to date')
    .description(
      'Apply the migrations that the database lacks, and exit. Every command that opens the ' +
        'database does the same, so this only lets you choose when it happens.',
    )
    .action(async () => {
      await (await import('./run.ts')).run();
    });
}
