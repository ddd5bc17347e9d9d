import type { Command } from 'commander';
import { repeatable } from '../../flags.ts';

export interface DoctorFlags {
  model?: string[];
  fix?: boolean;
  json?: boolean;
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check the model providers and the sandbox')
    .option('--model <id>', 'also make one tiny call to this model (repeatable)', repeatable)
    .option('--fix', 'install the Python runtime, if it is missing or broken')
    .option('--json', 'print the checks as JSON')
    .action(async (flags: DoctorFlags) => (await import('./run.ts')).runDoctor(flags));
}
