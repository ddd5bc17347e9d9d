import type { Command } from 'commander';

export function addAnalyze(program: Command): void {
  program.command('analyze');
}
