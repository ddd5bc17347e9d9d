import type { Command } from 'commander';

export function addTables(program: Command): void {
  program.command('tables');
}
