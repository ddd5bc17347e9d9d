import { Command } from 'commander';
import { addAnalyze } from './commands/analyze/command.ts';
import { addDoctor } from './commands/doctor/command.ts';
import { addTables } from './commands/tables/command.ts';
import { addVerify } from './commands/verify/command.ts';
import { MANIFEST } from './package-root.ts';

/** Each `command.ts` holds only flags and help, and loads its `run.ts` when it is chosen. */
export const program = new Command('moothall')
  .description(MANIFEST.description)
  .version(MANIFEST.version)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

for (const add of [addAnalyze, addTables, addVerify, addDoctor]) add(program);
