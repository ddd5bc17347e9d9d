import type { Command } from 'commander';
import { repeatable } from '../../flags.ts';

export interface AnalysisFlags {
  suspect?: string[];
  baseline?: string[];
  target?: string;
  after?: string;
  until?: string;
  settings?: string;
}

/** The flags of every command that turns files into a bundle. */
export function addAnalysisFlags(command: Command): Command {
  return command
    .option('--suspect <run>', 'a run that went wrong (default: the most unusual run)', repeatable)
    .option('--baseline <run>', 'a good run to compare with (default: all the others)', repeatable)
    .option('--target <signal>', 'the signal that went wrong, such as a yield or an error rate')
    .option('--after <time>', 'in a single series, when the bad stretch starts')
    .option('--until <time>', 'when that stretch ends (default: the end of the series)')
    .option('--settings <file>', 'corrections to how the files are read, as YAML or JSON');
}
