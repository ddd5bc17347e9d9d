import type { Command } from 'commander';
import type { TablesFlags } from './run.ts';

const EXAMPLES = `
Examples:
  moothall tables batch-6.xlsx
  moothall tables logger.csv --settings reading.yaml --json`;

export function addTables(program: Command): void {
  program
    .command('tables')
    .description('Show how a file is read: its tables, types, units and doubts')
    .argument('<file>', 'delimited text, a workbook, JSON, Parquet, DOCX, PDF, notes or a log')
    .option('--settings <file>', 'corrections to the reading, as YAML or JSON')
    .option('--json', 'print every row, as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, flags: TablesFlags) => {
      const { runTables } = await import('./run.ts');
      await runTables(file, flags);
    });
}
