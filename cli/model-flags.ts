import type { Command } from 'commander';
import { positiveNumber } from './flags.ts';

/** For a command that calls one model itself, with no session. */
export interface ModelFlags {
  model: string;
  maxCost?: number | undefined;
  maxTokens?: number | undefined;
}

export function addCapFlags(command: Command): Command {
  return command
    .option('--max-cost <usd>', 'the most that may be spent on models', positiveNumber)
    .option(
      '--max-tokens <count>',
      'the same, in tokens, for models with no known price',
      positiveNumber,
    );
}
